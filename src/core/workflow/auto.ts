import { messageOf } from "../errors.ts";
import { openProject, type Target } from "../projects/catalog.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import type { Config } from "../workspace/config-keys.ts";
import { transact } from "../workspace/writer.ts";
import {
  type AutoState,
  autoStateEdits,
  decidePass,
  readAutoState,
  STALL_PASSES,
  type StopReason,
} from "./auto-state.ts";
import { checkpointOf, checkpointText } from "./checkpoint.ts";
import { currentBrief, fitPayload } from "./reseed.ts";

export interface Pass {
  readonly payload: string;
  readonly stop: boolean;
  readonly reason: StopReason | null;
}

export interface PassOptions {
  readonly autonomy: Config["autonomy"];
  readonly maxPasses: number;
}

const OUTBOUND =
  "any step that cannot be undone or that leaves this machine (push, deploy, publish, spend, delete data)";
const POLICIES: Readonly<Record<Config["autonomy"], string>> = {
  safe: `Where the codebase or the decisions give a clear default, take it and record it. Stop and ask at a real fork, and before ${OUTBOUND}.`,
  autonomous: `Settle open choices yourself and record each as a decision. Stop and ask before ${OUTBOUND}.`,
  yolo: `Settle open choices yourself and record each as a decision. Where a task needs it, you may take ${OUTBOUND}.`,
};

const HAND_BACK = "Stop here, and tell the user where the project stands.";
const STOPS: Readonly<Record<Exclude<StopReason, "unavailable">, (slug: string, cap: number) => string>> = {
  "kill-switch": () =>
    `AUTO-RUN HALTED: the kill switch is set. ${HAND_BACK} The user clears it with \`specflo auto --on\`.`,
  "project-shelved": (slug) => `AUTO-RUN HALTED: ${slug} is shelved. ${HAND_BACK}`,
  "project-complete": (slug) => `The run is over: ${slug} is complete. ${HAND_BACK}`,
  "pass-cap": (_, cap) =>
    `AUTO-RUN ESCALATION: the run has used all ${cap} of its passes. ${HAND_BACK} Begin no new run unasked.`,
  stall: () =>
    `AUTO-RUN ESCALATION: ${STALL_PASSES} passes in a row made no progress. ${HAND_BACK} Say what is in the way.`,
};

/** Counts one pass and returns what the agent is to do in it. It drives nothing. */
export function takePass(target: Target, options: PassOptions): Pass {
  try {
    return transact<Pass>(target.workspace.root, () => {
      const files = openProject(target);
      const { state, stop } = decidePass(files, readAutoState(files), options.maxPasses);
      const payload =
        stop && stop !== "unavailable"
          ? STOPS[stop](files.slug, options.maxPasses)
          : workPayload(files, state, options);
      return {
        edits: state ? autoStateEdits(files, state) : [],
        result: { payload, stop: stop !== null, reason: stop },
      };
    });
  } catch (error) {
    return { payload: `AUTO-RUN HALTED: ${messageOf(error)}`, stop: true, reason: "unavailable" };
  }
}

function workPayload(files: ProjectFiles, state: AutoState | null, { autonomy, maxPasses }: PassOptions): string {
  const checkpoint = checkpointOf(files);
  const policy = [
    "== specflo auto-mode bootstrap ==",
    `The user asked for an unattended run (pass ${state?.passes} of ${maxPasses}). Carry the project on through its phases without pausing to confirm. \`specflo next\` always gives the next step.`,
    `Autonomy: ${autonomy}. ${POLICIES[autonomy]}`,
    "Never approve or waive anything, and never weaken a check: those are a person's call. If a task cannot be done, run `specflo task block ID --reason TEXT` and go on with the rest.",
    "Stop when the project is complete, when nothing is ready, or when a payload says HALTED or ESCALATION. If your context is cleared and no new pass arrives, run `specflo auto`.",
  ].join("\n");
  const next = `== specflo next step ==\n${checkpoint.do_next}`;
  return fitPayload([policy, checkpointText(checkpoint).trimEnd(), next, currentBrief(files)]);
}

export function setKillSwitch(target: Target, killed: boolean): string {
  return transact(target.workspace.root, () => {
    const files = openProject(target);
    const state = readAutoState(files);
    const edits = killed || state?.killed ? autoStateEdits(files, { ...state, killed: killed || undefined }) : [];
    return { edits, result: files.slug };
  });
}
