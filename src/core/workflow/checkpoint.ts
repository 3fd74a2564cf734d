import { join } from "node:path";
import { eolOf, withEol } from "../documents/lines.ts";
import { firstLine } from "../documents/values.ts";
import { attempt } from "../errors.ts";
import { ARTIFACT_NAMES } from "../projects/artifacts.ts";
import { PROJECT_FILE } from "../projects/project.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { latestRound } from "../projects/reviews.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { today } from "../workspace/clock.ts";
import type { Edit } from "../workspace/writer.ts";
import { nextStep } from "./next-step.ts";
import { type BoundaryShape, boundaryShape, boundaryText, type RollupShape, rollupShape } from "./shapes.ts";

export const CHECKPOINT_FILE = "checkpoint.md";

/** The prompt that puts a fresh session back to work. It is derived, and never read back. */
export interface Checkpoint {
  readonly project: string;
  readonly phase: string;
  readonly status: string;
  readonly shelved_reason: string;
  readonly generated: string;
  readonly read_first: readonly string[];
  readonly do_next: string;
  readonly milestone: RollupShape | null;
  readonly boundary: BoundaryShape | null;
  readonly path: string;
}

export function checkpointOf(files: ProjectFiles): Checkpoint {
  const { slug, phase, status, shelvedReason } = files.project;
  const schedule = (phase === "plan" || phase === "execute") && files.plan ? scheduleOf(files.plan) : null;
  const round = latestRound(files, phase === "spec" || phase === "plan" ? phase : "code");
  const present = files.fileNames();
  const artifacts = ARTIFACT_NAMES.map((name) => `${name}.md`).filter((file) => present.includes(file));
  return {
    project: slug,
    phase,
    status,
    shelved_reason: shelvedReason ?? "",
    generated: today(),
    read_first: [PROJECT_FILE, ...artifacts, ...(round?.verdict === "changes-requested" ? [round.file] : [])].map(
      (file) => files.label(file),
    ),
    do_next: nextStep(files).text,
    milestone: schedule?.current ? rollupShape(schedule.current) : null,
    boundary: schedule && boundaryShape(schedule),
    path: files.label(CHECKPOINT_FILE),
  };
}

export function checkpointText(checkpoint: Checkpoint): string {
  const { project, phase, status, shelved_reason, generated, read_first, do_next, milestone, boundary } = checkpoint;
  const current =
    milestone &&
    `\nCurrent milestone: ${milestone.id} ${firstLine(milestone.title)} — ${milestone.done}/${milestone.total} done.`;
  const exits = boundary && {
    ...boundary,
    title: firstLine(boundary.title),
    exit_items: boundary.exit_items.map((item) => firstLine(item)),
  };
  const blocks = [
    `# Checkpoint - ${project}\n_phase: ${phase}${status === "shelved" ? " (shelved)" : ""} | generated ${generated}_`,
    shelved_reason && `**Shelved:** ${firstLine(shelved_reason, 400)}`,
    `## Read first\n${read_first.map((path) => `- ${path}`).join("\n")}`,
    `## Do next\n${do_next}${current ?? ""}`,
    exits && `## Milestone boundary\n${boundaryText(exits)}`,
    "## Resume\n- `specflo next` gives that step with all it needs, which is often enough to skip the reading.",
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** The edit that brings checkpoint.md up to date, if it is behind. */
export function checkpointEdits(files: ProjectFiles): Edit[] {
  const existing = attempt(() => files.text(CHECKPOINT_FILE));
  const text = withEol(checkpointText(checkpointOf(files)), eolOf(typeof existing === "string" ? existing : ""));
  return text === existing ? [] : [{ kind: "derive", path: join(files.dir, CHECKPOINT_FILE), text }];
}
