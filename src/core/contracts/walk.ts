import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { listFolder, readText } from "../workspace/files.ts";

interface Layer {
  readonly prefix: string;
  readonly rules: Ignore;
}

/** The files under `root` that no `.gitignore` excludes, for a folder that is no git repo. */
export function walkUnignored(root: string, prefix = "", outer: readonly Layer[] = []): string[] {
  const text = readText(join(root, prefix, ".gitignore"));
  const layers = text === null ? outer : [{ prefix, rules: ignore({ ignorecase: false }).add(text) }, ...outer];
  return listFolder(join(root, prefix)).flatMap((entry) => {
    const path = prefix + entry.name + (entry.isDirectory() ? "/" : "");
    if (entry.name === ".git" || isIgnored(path, layers)) return [];
    return entry.isDirectory() ? walkUnignored(root, path, layers) : [path];
  });
}

/** The nearest `.gitignore` that mentions a path decides. */
function isIgnored(path: string, layers: readonly Layer[]): boolean {
  for (const { prefix, rules } of layers) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
