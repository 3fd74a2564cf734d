import { posix } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { LEDGER_FILE, ledgerText, RENUMBER_MARK } from "../ledger/ledger.ts";
import { ARTIFACT_NAMES } from "../projects/artifacts.ts";
import { livingLinks } from "../projects/living-links.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { CHECKPOINT_FILE } from "../workflow/checkpoint.ts";
import { wereJoined } from "./joined-history.ts";

const wasRenumbered = ({ dir }: ProjectFiles): boolean => ledgerText(dir).includes(RENUMBER_MARK);

/** For a read, which cannot afford to ask git about every project. */
export async function staleLinkIssues(files: ProjectFiles): Promise<string[]> {
  return wasRenumbered(files) ? search(files) : [];
}

/** For a gate, which also has to catch what no ledger records. */
export async function requireSoundLinks(files: ProjectFiles): Promise<void> {
  const isSuspect = wasRenumbered(files) || wereJoined(files.workspace.root, citedFolders(files), beginning(files));
  const [stale] = isSuspect ? await search(files) : [];
  if (stale) throw new SpecfloError("needs-repair", stale);
}

/**
 * Git can join a branch that still uses its old numbers without stopping, and every link then looks sound. Only history
 * shows otherwise.
 */
async function search(files: ProjectFiles): Promise<string[]> {
  const { repair } = await import("./repair.ts");
  const folder = posix.dirname(files.label(LEDGER_FILE));
  const stale = (await repair(files.workspace.root, true)).changed.filter(
    (path) => posix.dirname(path) === folder && posix.basename(path) !== CHECKPOINT_FILE,
  );
  if (stale.length === 0) return [];
  return [`Work from a branch that used other numbers is in ${stale.join(", ")}. Run \`specflo repair\`.`];
}

const OUTSIDE_ID = /\/(?:D|REQ|T|M)-\d/;

/** The project's own folder, and those in which the other IDs that it cites are given out. */
function citedFolders(files: ProjectFiles): string[] {
  const { projects_dir, specs_dir } = files.workspace.config;
  // A file that cannot be read is for the gate itself to report.
  const holds = (test: () => boolean): boolean => attempt(test) === true;
  const citesProjects = ARTIFACT_NAMES.some((name) => holds(() => OUTSIDE_ID.test(files.text(`${name}.md`) ?? "")));
  return [citesProjects ? projects_dir : files.dir, ...(holds(() => livingLinks(files).length > 0) ? [specs_dir] : [])];
}

const DAY_SECONDS = 86_400;

/** A time before the project's first commit, in whichever time zone it was created. */
function beginning({ project }: ProjectFiles): number {
  return Math.max(0, Date.parse(project.created) / 1000 - DAY_SECONDS) || 0;
}
