export type PathTest = (path: string) => boolean;

/** A path from the root as git writes it, without `./` or a slash at either end. */
export function cleanPath(path: string): string {
  return path.replace(/^(?:\.?\/)+|^\.$|(?<!\/)\/+$/g, "");
}

export function isUnder(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}

const compiled = new Map<string, PathTest>();

/** A plain path names that file or folder, even one such as `app/[id]`. Rules share globs, so the last answer is kept. */
function globTest(text: string): PathTest {
  return compiled.getOrInsertComputed(text, () => {
    const plain = cleanPath(text);
    const glob = new Bun.Glob(text.endsWith("/") ? `${plain}/**` : plain);
    let [lastPath, lastAnswer] = ["", false];
    return (path: string): boolean => {
      if (path !== lastPath) [lastPath, lastAnswer] = [path, isUnder(path, plain) || glob.match(path)];
      return lastAnswer;
    };
  });
}

/** An exclusion wins wherever it stands in the list. A file that it spares is also covered by any of its `aliases`. */
export function scopeTest(scope: readonly string[], aliases?: ReadonlyMap<string, readonly string[]>): PathTest {
  const included = scope.filter((glob) => !glob.startsWith("!")).map(globTest);
  const excluded = scope.filter((glob) => glob.startsWith("!")).map((glob) => globTest(glob.slice(1)));
  const isExcluded = (path: string): boolean => excluded.some((test) => test(path));
  const covers = (path: string): boolean => included.some((test) => test(path)) && !isExcluded(path);
  if (!aliases?.size) return covers;
  return (path: string): boolean => covers(path) || (aliases.get(path)?.some(covers) === true && !isExcluded(path));
}
