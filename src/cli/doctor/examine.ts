import { attempt, messageOf, SpecfloError } from "../../core/errors.ts";
import { repositoryAt } from "../../core/harnesses/hooks/repository.ts";
import { openWorkspace } from "../../core/workspace/workspace.ts";
import type { DoctorContext, DoctorRow, Finding } from "./row.ts";

const ROWS = import.meta.glob<{ default: DoctorRow }>("./rows/*.ts", { eager: true });
const LAST = Number.MAX_SAFE_INTEGER;

export interface NamedFinding {
  readonly name: string;
  readonly status: Finding["status"];
  readonly message: string;
  readonly fix: string | null;
}

export async function examine(cwd: string): Promise<NamedFinding[]> {
  const opened = attempt(() => openWorkspace(cwd));
  const workspace = opened instanceof SpecfloError ? null : opened;
  const context = { cwd, workspace, repository: workspace && repositoryAt(workspace.root) };
  const rows = Object.values(ROWS)
    .map((module) => module.default)
    .sort((a, b) => (a.order ?? LAST) - (b.order ?? LAST) || (a.name < b.name ? -1 : 1));
  return (await Promise.all(rows.map((row) => findingsOf(row, context)))).flat();
}

/** One row that breaks must not hide the others. */
async function findingsOf(row: DoctorRow, context: DoctorContext): Promise<NamedFinding[]> {
  try {
    return (await row.examine(context)).map((finding) => ({ name: row.name, fix: null, ...finding }));
  } catch (error) {
    return [{ name: row.name, status: "fault", message: messageOf(error), fix: null }];
  }
}
