import { join } from "node:path";

/**
 * Bundles an entry point, given from the repo root, into one script. Import it `with { type: "macro" }`, so that the
 * script is embedded at build time. A macro may not call `Bun.build`, hence the child process.
 */
export function bundled(entry: string, target: "node" | "browser"): string {
  const flags = [`--target=${target}`, "--format=esm", ...(target === "browser" ? ["--minify"] : [])];
  const cwd = join(import.meta.dir, "../..");
  const result = Bun.spawnSync([process.execPath, "build", entry, ...flags], { cwd });
  if (!result.success) throw new Error(result.stderr.toString());
  return result.stdout.toString();
}
