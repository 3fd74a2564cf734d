import { cpSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmdirSync, unlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unreadable } from "../errors.ts";
import { VERSION } from "../version.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { userConfigFolder } from "../workspace/user-config.ts";

/** `kept` is something of the user's that was left alone, and `failed` something that could not be read. */
export type Outcome = "installed" | "updated" | "removed" | "current" | "absent" | "kept" | "failed";

/** One thing that an installer decided. Nothing is written until `apply` is called, which makes a dry run free. */
export interface Step {
  readonly subject: string;
  readonly path: string;
  readonly outcome: Outcome;
  readonly note?: string;
  readonly apply?: () => void;
}

/** In a repo that a team shares, a copy may come from a later specflo, and must not be taken back unasked. */
export function isLater(version: string): boolean {
  return Bun.semver.satisfies(version, `>${VERSION}`);
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** The step that takes a file from `before` to `after`. Null stands for no file. */
export function fileStep(
  step: Pick<Step, "subject" | "path" | "outcome" | "note">,
  before: string | null,
  after: string | null,
  mode?: number,
): Step {
  const { subject, path, outcome } = step;
  if (after === before) return { subject, path, outcome: outcome === "removed" ? "absent" : "current" };
  if (before === null && isLink(path)) throw unreadable(path, null, "it is a symlink to nothing. Mend or remove it.");
  return { ...step, apply: () => (after === null ? removeFile(path) : replaceFile(path, after, { mode })) };
}

/** Removes a file, and its folder if nothing else is in it. */
export function removeFile(path: string): void {
  unlinkSync(path);
  const folder = dirname(path);
  if (folder !== process.cwd() && !isLink(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Makes a step first copy the file or folder that it replaces to the user's config folder. */
export function withBackup(step: Step, source: string): Step {
  const backups = join(userConfigFolder(), "replaced");
  return {
    ...step,
    note: `A copy of the earlier version goes to ${backups}.`,
    apply: () => {
      mkdirSync(backups, { recursive: true, mode: 0o700 });
      const folder = mkdtempSync(join(backups, `${new Date().toISOString().slice(0, 10)}-`));
      cpSync(realpathSync(source), join(folder, basename(source)), { recursive: true });
      step.apply?.();
    },
  };
}
