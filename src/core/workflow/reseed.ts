import { firstLine } from "../documents/values.ts";
import { currentTask } from "../projects/claims.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { briefOf, briefText } from "./brief.ts";
import { checkpointOf, checkpointText } from "./checkpoint.ts";

/** Claude Code and Codex cut a hook's context near 10,000 characters. This leaves room for an envelope under 9,000. */
const MAX_PAYLOAD_BYTES = 8400;
const CUT_NOTICE = "\n[Cut short. `specflo next` prints the rest.]";

const ASK_FIRST =
  "This repo has a specflo project under way. Do not start work yet: tell the user in a line or two where the checkpoint below stands, and ask whether to continue.";
const CONTINUE =
  "The context was cleared on purpose, and the user has already said to go on. Carry out the next step below now, without asking.";

/** Joins blocks, most important first, and cuts the end so that the whole fits even once it is escaped as JSON. */
export function fitPayload(blocks: readonly (string | null)[]): string {
  const whole = blocks.filter(Boolean).join("\n\n");
  const size = (text: string): number => Buffer.byteLength(JSON.stringify(text));
  if (whole.length <= MAX_PAYLOAD_BYTES && size(whole) <= MAX_PAYLOAD_BYTES) return whole;
  let head = whole.slice(0, MAX_PAYLOAD_BYTES);
  while (size(head + CUT_NOTICE) > MAX_PAYLOAD_BYTES) head = head.slice(0, head.length * 0.95);
  return head.toWellFormed() + CUT_NOTICE;
}

export function currentBrief(files: ProjectFiles): string | null {
  const { phase, status } = files.project;
  const task = phase === "execute" && status === "active" && files.plan ? currentTask(files.plan, new Date()) : null;
  return task && `## Current task brief\n${briefText(briefOf(files, task))}`;
}

export interface ReseedOptions {
  readonly proceed: boolean;
  /** The root came from `SPECFLO_DIRECTORY`, which the session may not know of. */
  readonly redirected: boolean;
}

/** What a fresh session is told. It is made afresh from the artifacts, and writes nothing. */
export function reseedPayload(files: ProjectFiles, { proceed, redirected }: ReseedOptions): string {
  const root = redirected ? `Root: ${files.workspace.root} (via SPECFLO_DIRECTORY)\n` : "";
  const checkpoint = checkpointText(checkpointOf(files)).trimEnd();
  return fitPayload([root + (proceed ? CONTINUE : ASK_FIRST), checkpoint, proceed ? currentBrief(files) : null]);
}

/** The SessionStart answer of Claude Code and Codex. Codex drops the context if it has any other key. */
export function sessionStartAnswer({ project }: ProjectFiles, payload: string): unknown {
  const state =
    project.status === "active" ? `in its ${project.phase} phase. Type "continue" to pick it up` : project.status;
  return {
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: payload },
    systemMessage: `specflo: ${firstLine(project.slug, 60)} is ${state}.`,
  };
}
