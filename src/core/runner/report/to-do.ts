import type { RunHistory } from "../../ledger/run-history.ts";
import { describeRunStep } from "../../ledger/run-step-text.ts";
import { claimOf } from "../../projects/claims.ts";
import type { Task } from "../../projects/plan.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import { openDependencies } from "../../projects/schedule.ts";
import { blockedReason } from "../../projects/task-state.ts";
import { logFileOf } from "../steps/agent-step.ts";
import { hasNothingToRun } from "../steps/build-tasks.ts";
import { plain, sentence } from "./markdown.ts";

/** `stuck`: the run could go no further, so a task that waits does so for a person. */
function taskLine(files: ProjectFiles, task: Task, stuck: boolean, log: string | undefined): string | null {
  const { id, progress } = task;
  const name = `${id} (${plain(task.text, 80)})`;
  const claim = claimOf(task, new Date());
  const waiting = openDependencies(files.requirePlan(), task);
  if (progress === "done") return null;
  if (progress === "blocked") {
    const attempts = log ? ` Its attempts are in ${plain(log)}.` : "";
    return `${name} is blocked. ${sentence(blockedReason(task) ?? "")}${attempts} Once the cause is gone, run \`specflo task reopen ${id}\`.`;
  }
  if (hasNothingToRun(files, task)) {
    return `${name} has no check to run. Build it yourself, or give it one: \`specflo task edit ${id} --check COMMAND\`.`;
  }
  if (claim) return `${name} is claimed by ${plain(claim.by, 40)}.`;
  return stuck && waiting.length > 0 ? `${name} waits for ${plain(waiting.join(", "))}.` : null;
}

/** What only a person can do, the most pressing first. */
export function toDo(files: ProjectFiles, { steps, runs }: RunHistory): string[] {
  const stop = runs.at(-1)?.stop;
  const finished = stop?.reason === "finished";
  const tasks = files.project.phase === "execute" ? (files.plan?.tasks ?? []) : [];
  const flags = steps.flatMap((each) =>
    each.step === "flag" ? `Look at ${plain(each.ids[0] ?? "the run")}: ${plain(describeRunStep(each), 1000)}.` : [],
  );
  const stuck = stop?.reason === "blocked" || stop?.reason === "human-gate";
  const logs = new Map(
    steps.flatMap(({ step, ids: [id], detail }) =>
      step === "attempt-failed" && id && "run" in detail ? [[id, logFileOf(String(detail.run), id)]] : [],
    ),
  );
  const lines = [
    stop &&
      !finished &&
      `The run stopped (${plain(stop.reason)}). ${sentence(stop.message.replace(" The report says why.", ""))}`,
    ...tasks.map((task) => taskLine(files, task, stuck, logs.get(task.id))),
    ...new Set(flags),
    finished
      ? "Read the commits. If they are right, `specflo advance` completes the project. Nothing was pushed."
      : "`specflo run` goes on from here.",
  ];
  return lines.filter(Boolean).map((line, index) => `${index + 1}. ${line}`);
}
