import { readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, relative, resolve } from "node:path";
import { shellQuote } from "../workspace/child-process.ts";
import { ownerOf } from "./owners.ts";

const MAX_SCRIPT_BYTES = 16 * 1024;

/** A `specflo` on PATH. None is ever run: PATH can lead into a checkout. */
export interface PathCopy {
  readonly path: string;
  /** Whether running it runs the same program as `self`. */
  readonly same: boolean;
  /** The command that removes it. */
  readonly remove: string;
}

/** In the order that a shell tries them, and each file once however many links lead to it. */
export function copiesOnPath(self: string): PathCopy[] {
  const copies = new Map<string, PathCopy>();
  for (const folder of (process.env.PATH ?? "").split(delimiter)) {
    const path = Bun.which("specflo", { PATH: resolve(folder) });
    if (!path || copies.has(realpathSync(path))) continue;
    const script = statSync(path).size <= MAX_SCRIPT_BYTES ? readFileSync(path, "utf8") : "";
    const same = launches(script, path, self) || isSameProgram(path, self);
    copies.set(realpathSync(path), { path, same, remove: removalOf(path, script) });
  }
  return [...copies.values()];
}

/** pnpm, and npm on Windows, put a small script on PATH in place of a link. */
function launches(script: string, path: string, self: string): boolean {
  const fromScript = relative(dirname(path), self);
  return script.includes(self) || (fromScript.includes("node_modules") && script.includes(fromScript));
}

function isSameProgram(path: string, self: string): boolean {
  if (realpathSync(path) === self) return true;
  return statSync(path).size === statSync(self).size && readFileSync(path).equals(readFileSync(self));
}

function removalOf(path: string, script: string): string {
  const python = script.match(/^#!(.*python[\d.]*)$/m)?.[1];
  const owner = ownerOf(path);
  if (python && !["uv", "pipx"].includes(owner?.name ?? "")) return "python3 -m pip uninstall specflo";
  return owner?.remove ?? `rm ${shellQuote(path)}`;
}
