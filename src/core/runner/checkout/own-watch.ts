import { join } from "node:path";
import { projectPrompts } from "../../harnesses/roles/layers.ts";
import { listFolder } from "../../workspace/files.ts";
import { stampOf } from "../../workspace/journal.ts";
import { CONFIG_FILE, fromRoot } from "../../workspace/workspace.ts";
import { HEARTBEAT_MS } from "../run-lock.ts";
import { absolute, type Checkout } from "./checkout.ts";
import { treeWith } from "./trees.ts";

/** By path. The rest of `.specflo` is logs, locks and worktrees. */
function ownStamps(checkout: Checkout): Map<string, string | null> {
  const stamps = new Map<string, string | null>();
  const note = (path: string): unknown => stamps.set(fromRoot({ root: checkout.top }, path), stampOf(path));
  const walk = (folder: string): void => {
    for (const item of listFolder(folder)) (item.isDirectory() ? walk : note)(join(folder, item.name));
  };
  note(join(checkout.dir, CONFIG_FILE));
  const folders = checkout.own.map((path) => absolute(checkout, path));
  for (const folder of folders) walk(folder === join(checkout.dir, ".specflo") ? projectPrompts(checkout.dir) : folder);
  return stamps;
}

/**
 * Each time that specflo's own files change, gives `onChange` the tree `guard` with those changes in it. After a crash
 * nothing else can tell an agent's edit from what a person then did to the same file. Returns the way to stop.
 */
export function watchOwnFiles(checkout: Checkout, guard: string, onChange: (tree: string) => void): () => void {
  let [last, tree] = [ownStamps(checkout), guard];
  const timer = setInterval(() => {
    try {
      const now = ownStamps(checkout);
      const changed = [...new Set([...last.keys(), ...now.keys()])].filter((path) => last.get(path) !== now.get(path));
      if (changed.length === 0) return;
      tree = treeWith(checkout, tree, changed);
      onChange(tree);
      last = now;
    } catch {
      // An agent is at work on these files, so one can vanish under git. The next look sees them again.
    }
  }, HEARTBEAT_MS);
  return () => clearInterval(timer);
}
