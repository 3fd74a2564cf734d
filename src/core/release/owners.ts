import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** A package manager that installed a `specflo`. */
export interface Owner {
  readonly name: string;
  readonly update: string;
  readonly remove: string;
}

const owner = (name: string, update: string, remove: string): Owner => ({ name, update, remove });

/** Each is known by where it keeps its files. The first match wins. */
const BY_PATH: readonly (readonly [RegExp, Owner])[] = [
  [/\/uv\/tools\//, owner("uv", "uv tool upgrade specflo", "uv tool uninstall specflo")],
  [/\/pipx\//, owner("pipx", "pipx upgrade specflo", "pipx uninstall specflo")],
  [/\/\.bun\/install\/global\//, owner("Bun", "bun update -g specflo", "bun remove -g specflo")],
  [/\/pnpm\/global\//, owner("pnpm", "pnpm update -g specflo", "pnpm remove -g specflo")],
  // npm 10 fails to install a git URL over an existing copy.
  [
    /\/node_modules\//,
    owner("npm", "npm uninstall -g specflo && npm install -g TARBALL_OR_GIT_URL", "npm uninstall -g specflo"),
  ],
  [/\/Cellar\//, owner("Homebrew", "brew upgrade specflo", "brew uninstall specflo")],
  [/^\/nix\/store\//, owner("Nix", "nix profile upgrade specflo", "nix profile remove specflo")],
  [/\/mise\/installs\//, owner("mise", "mise upgrade specflo", "mise uninstall specflo")],
  [/\/scoop\/apps\//, owner("Scoop", "scoop update specflo", "scoop uninstall specflo")],
  [/^\/(usr\/)?s?bin\//, owner("the system's package manager", "upgrade its package", "remove its package")],
];

const CONDA = owner("conda", "conda update specflo", "conda remove specflo");

export function ownerOf(file: string): Owner | null {
  const real = realpathSync(file);
  const known = BY_PATH.find(([pattern]) => pattern.test(real.replaceAll("\\", "/")));
  return known?.[1] ?? (existsSync(join(dirname(real), "../conda-meta")) ? CONDA : null);
}
