import * as fs from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isOver, MAX_ARTIFACT_BYTES } from "../documents/limits.ts";
import { listFolder, readText, tooLarge } from "./files.ts";
import { completeJournal, journalText, runSteps, type Step, stampOf } from "./journal.ts";
import { withLock } from "./lock.ts";
import { linkTarget, stageFile, tempBeside } from "./replace-file.ts";

/** One change to one file. Paths are absolute. Edits apply in order. */
export type Edit =
  | { readonly kind: "write"; readonly path: string; readonly text: string }
  /** A file that can be made again: never journalled, and never written through a symlink. */
  | { readonly kind: "derive"; readonly path: string; readonly text: string }
  | { readonly kind: "append"; readonly path: string; readonly text: string }
  | { readonly kind: "remove"; readonly path: string }
  | { readonly kind: "move"; readonly path: string; readonly to: string };

export interface Decision<Result> {
  readonly edits: readonly Edit[];
  readonly result: Result;
}

/**
 * The one writer. `decide` reads and decides under the workspace's lock, and its edits are applied all or nothing.
 * It is synchronous, so that no check or network call can run while the lock is held. Calls must not nest.
 */
export function transact<Result>(root: string, decide: () => Decision<Result>): Result {
  const locks = privateFolder(root, "locks");
  return withLock(join(locks, "workspace.db"), () => {
    const journal = join(locks, "journal.json");
    completeJournal(root, journal);
    const { edits, result } = decide();
    apply(root, journal, edits);
    return result;
  });
}

/** A folder under `.specflo` that git ignores, created on first use. */
export function privateFolder(root: string, name: string): string {
  const folder = join(root, ".specflo", name);
  const ignore = join(folder, ".gitignore");
  if (!fs.statSync(ignore, { throwIfNoEntry: false })?.size) {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(ignore, "*\n");
  }
  return folder;
}

/** The edit, if one is needed, that gives a file such as `.gitignore` a line. */
export function ensureLine(path: string, line: string): Edit[] {
  const present = readText(path)
    ?.split("\n")
    .some((candidate) => candidate.trim() === line);
  return present ? [] : [{ kind: "append", path, text: `${line}\n` }];
}

/** What a writer had staged when it was killed. Those of `replaceFile` carry a pid, and may be in use. */
function removeStrayTemps(folder: string): void {
  for (const { name } of listFolder(folder)) if (/\D\.specflo-tmp$/.test(name)) fs.rmSync(join(folder, name));
}

function apply(root: string, journal: string, edits: readonly Edit[]): void {
  const steps: Step[] = [];
  const staged: string[] = [];
  for (const folder of new Set(edits.map(({ path }) => dirname(path)))) removeStrayTemps(folder);
  try {
    for (const edit of edits) {
      const path = edit.kind === "write" ? linkTarget(edit.path) : edit.path;
      const step = { path: relative(root, path), before: stampOf(path) };
      if (edit.kind === "write" || edit.kind === "derive") {
        if (isOver(edit.text, MAX_ARTIFACT_BYTES)) {
          throw tooLarge(`With this change, ${step.path}`, MAX_ARTIFACT_BYTES);
        }
        stageFile(path, tempBeside(path), edit.text, { durable: edit.kind === "write" });
        staged.push(tempBeside(path));
        steps.push({ ...step, kind: "rename" });
      } else if (edit.kind === "move") {
        fs.mkdirSync(dirname(edit.to), { recursive: true });
        steps.push({ ...step, kind: "move", to: relative(root, resolve(edit.to)) });
      } else {
        steps.push({ ...edit, ...step });
      }
    }
    // One replaced file is atomic by itself, and a ledger line lost after it loses no state.
    const lasting = edits.filter(({ kind }) => kind !== "derive" && kind !== "append");
    if (lasting.length > 1) {
      stageFile(journal, tempBeside(journal), journalText(journal, steps));
      fs.renameSync(tempBeside(journal), journal);
    }
  } catch (error) {
    for (const temp of staged) fs.rmSync(temp, { force: true });
    throw error;
  }
  runSteps(root, steps);
  if (fs.existsSync(journal)) fs.unlinkSync(journal);
}
