import { type FSWatcher, watch } from "node:fs";

/** Lets the files of one command land together. */
const SETTLE_MS = 20;

/** Returns a function that sets the folders to watch. None is watched recursively, which a large repo would make costly. */
export function folderWatcher(onChange: () => void): (folders: readonly string[]) => void {
  const watchers = new Map<string, FSWatcher>();
  let timer: Timer | undefined;
  const changed = (): void => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = undefined;
      onChange();
    }, SETTLE_MS);
  };
  const drop = (folder: string): void => {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  };
  return (folders) => {
    const wanted = new Set(folders);
    for (const folder of watchers.keys()) if (!wanted.has(folder)) drop(folder);
    for (const folder of wanted) {
      if (watchers.has(folder)) continue;
      try {
        watchers.set(
          folder,
          watch(folder, changed).on("error", () => drop(folder)),
        );
        // Something may have been written between the last read and now.
        changed();
      } catch {
        // It does not exist yet, or the system has no watches left. The server's regular look covers it.
      }
    }
  };
}
