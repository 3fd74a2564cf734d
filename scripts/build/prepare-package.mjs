// npm's `prepare` step. The package holds the compiled binary itself, so installing it runs no script and calling it
// starts no Node. Its name ends in .exe on every platform, because `bin` takes one path and Windows needs that ending.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";

const { env } = process;
const isGlobal = env.npm_config_global === "true";
// npm names a folder here only while it packs one: for `npm pack`, and for the clone of a git URL.
const packing = isAbsolute(env.npm_package_resolved ?? "");
const linking = env.npm_command === "link" || (isGlobal && !env._PACOTE_NO_PREPARE_);

/**
 * For a git URL npm first runs `npm install` in its temporary clone. That inherits `-g`, and so turns the folder that
 * the package is about to be unpacked into to a link to the clone, which npm then deletes.
 */
function restoreGlobalFolder() {
  const folder = join(env.npm_config_global_prefix, process.platform === "win32" ? "" : "lib", "node_modules/specflo");
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink() || realpathSync(folder) !== realpathSync(".")) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

if ((packing || linking) && !env.SPECFLO_INSTALLING_DEPS) {
  if (packing && isGlobal) restoreGlobalFolder();
  await import("../install-deps.mjs");
  const { status } = spawnSync("bun build.ts --outfile dist/npm/specflo.exe", { shell: true, stdio: ["ignore", 2, 2] });
  process.exit(status ?? 1);
}
