import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { readText } from "./files.ts";
import { tempBeside } from "./replace-file.ts";

/** A staged edit. Paths are relative to the root, and `before` is the file's stamp when the edit was decided. */
export type Step = { readonly path: string; readonly before: string | null } & (
  | { readonly kind: "rename" | "remove" }
  | { readonly kind: "append"; readonly text: string }
  | { readonly kind: "move"; readonly to: string }
);

/** Changes whenever the file does. A folder's stamp ignores what is in it. */
export function stampOf(path: string): string | null {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  return stats.isDirectory() ? `${stats.ino}` : `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
}

export function runSteps(root: string, steps: readonly Step[]): void {
  for (const step of steps) {
    const path = resolve(root, step.path);
    if (step.kind === "append") appendLines(path, step.text);
    else if (step.kind === "move") fs.renameSync(path, resolve(root, step.to));
    else if (step.kind === "rename") fs.renameSync(tempBeside(path), path);
    else fs.rmSync(path, { force: true });
  }
}

/**
 * Finishes a change to several files that was cut short. A file whose stamp has moved on was either done already or
 * has since been changed by someone else, and is left alone.
 */
export function completeJournal(root: string, journal: string): void {
  const text = readText(journal);
  if (text === null) return;
  const { steps, owner } = parseJournal(text);
  // A journal that arrived with a clone names another machine's files, and must not act here.
  for (const step of owner === stampOf(dirname(journal)) ? steps : []) {
    const path = resolve(root, step.path);
    const untouched = stampOf(path) === step.before;
    if (step.kind !== "rename") {
      if (untouched && fs.existsSync(dirname(path))) runSteps(root, [step]);
    } else if (fs.existsSync(tempBeside(path))) {
      if (untouched) runSteps(root, [step]);
      else fs.unlinkSync(tempBeside(path));
    }
  }
  fs.unlinkSync(journal);
}

export function journalText(journal: string, steps: readonly Step[]): string {
  return JSON.stringify({ owner: stampOf(dirname(journal)), steps });
}

function parseJournal(text: string): { owner?: string; steps: readonly Step[] } {
  try {
    return { steps: [], ...JSON.parse(text) };
  } catch {
    return { steps: [] };
  }
}

/** Starts on a new line if the last one was torn. */
function appendLines(path: string, text: string): void {
  const { O_RDWR, O_APPEND, O_CREAT, O_NOFOLLOW } = fs.constants;
  if (!fs.existsSync(path)) fs.mkdirSync(dirname(path), { recursive: true });
  const descriptor = fs.openSync(path, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW);
  try {
    const { size } = fs.fstatSync(descriptor);
    const last = Buffer.from("\n");
    if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
    fs.writeFileSync(descriptor, last[0] === 10 ? text : `\n${text}`);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
