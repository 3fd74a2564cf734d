import { firstLine } from "../../core/documents/values.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import type { Advance } from "../../core/workflow/advance.ts";
import { CHECKPOINT_FILE } from "../../core/workflow/checkpoint.ts";
import { nextStep } from "../../core/workflow/next-step.ts";

export interface HandOver {
  readonly next_step: string;
  readonly checkpoint: string;
  readonly continuation: string;
}

/** What follows a finished task or phase, which is a safe place to clear the context. */
export function handOver(files: ProjectFiles): HandOver {
  const { text, reason } = nextStep(files);
  const continuation =
    reason === "complete" ? text : "All is saved, so the context may be cleared here; `specflo next` resumes.";
  return { next_step: text, checkpoint: files.label(CHECKPOINT_FILE), continuation };
}

export function completionLines({ files, waived }: Advance): string[] {
  return [
    `Completed project ${files.slug}.`,
    ...waived.map(({ id, reason }) => `Waived, and not run: ${id} (${firstLine(reason)})`),
  ];
}
