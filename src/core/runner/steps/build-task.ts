import { FAILURES } from "../../ledger/run-step-text.ts";
import { findActiveTask } from "../../projects/lookup.ts";
import type { Task } from "../../projects/plan.ts";
import { blockTask } from "../../projects/task-state.ts";
import { type Checkout, isNestedRepo, MAIN, noteTheirs, uncommittedCode } from "../checkout/checkout.ts";
import { isStillGuarded, readMarker, unmark } from "../checkout/marker.ts";
import { release } from "../checkout/recover.ts";
import { setAside } from "../checkout/set-aside.ts";
import { readyWorktree } from "../checkout/worktrees.ts";
import type { Run } from "../run-state.ts";
import { agentStep, harnessFailed, logFileOf } from "./agent-step.ts";
import { type Build, checkBeforeBuilding, type Failure, gate } from "./gate.ts";
import { land } from "./land.ts";
import { builderPrompt } from "./prompts.ts";
import { catchUp } from "./rebase.ts";

/** `idle` is blocked too, by builders that never changed a thing. */
export type BuildOutcome = "landed" | "blocked" | "idle";

/** Waits for the turn to land, and gives the function that ends it. */
export type TakeTurn = () => Promise<() => void>;

/** Takes a claimed task to a commit or a block. However it ends, the checkout is left clean and no work is lost. */
export async function buildTask(run: Run, task: Task, place: string, takeTurn: TakeTurn): Promise<BuildOutcome> {
  let checkout: Checkout | undefined;
  let outcome: BuildOutcome = "landed";
  try {
    if (place === MAIN) noteTheirs(run.main, { edits: false });
    checkout = place === MAIN ? run.main : await readyWorktree(run, place, task.id);
    const build: Build = { run, task, checkout, touched: new Set() };
    const wasGreen = await checkBeforeBuilding(build);
    const failure = await attemptUntilLanded(build, takeTurn);
    if (failure) outcome = block(build, failure, wasGreen);
    else if (place === MAIN) setAside(run, checkout, task.id, "stray");
  } catch (error) {
    // A landing that was cut short is left for the next run, which can tell whether its commit was made.
    const marker = readMarker(run.workspace.root, MAIN);
    if (marker?.landingOn && marker.task === task.id) throw error;
    if (isStillGuarded(run.workspace.root, place)) throw error;
    if (checkout) setAside(run, checkout, task.id, run.options.signal.aborted ? "interrupted" : "stopped");
    release(run, task.id);
    unmark(run.workspace.root, place);
    throw error;
  } finally {
    run.progress(task.id, { doing: null });
  }
  unmark(run.workspace.root, place);
  return outcome;
}

async function attemptUntilLanded(build: Build, takeTurn: TakeTurn): Promise<Failure | null> {
  const { run, task } = build;
  let failure: Failure | null = null;
  let endTurn: (() => void) | undefined;
  try {
    for (let attempt = 1, left = run.workspace.config.run_attempts; left > 0; attempt++) {
      failure = await attemptOnce(build, attempt, failure);
      const hadTurn = endTurn !== undefined;
      if (!failure) {
        run.progress(task.id, { doing: "waiting to land" });
        endTurn ??= await takeTurn();
        run.stopIfInterrupted();
        failure = (await catchUp(build)) ?? (await land(build, attempt));
      }
      if (!failure) return null;
      run.record("attempt-failed", task.id, { attempt, cause: failure.cause });
      // Losing a race costs no attempt. The task keeps its turn from here on, so that it cannot lose again.
      if (hadTurn || failure.cause !== "conflict") left--;
    }
    return failure;
  } finally {
    endTurn?.();
  }
}

async function attemptOnce(build: Build, attempt: number, last: Failure | null): Promise<Failure | null> {
  const { run, task, checkout, touched } = build;
  const prompt = builderPrompt(run.files(), task, last?.feedback ?? null);
  const { changed, failure } = await agentStep(run, { role: "builder", checkout, task: task.id, attempt, prompt });
  for (const path of changed) touched.add(path);
  const code = uncommittedCode(checkout);
  const nested = code.find(isNestedRepo);
  if (nested) {
    return { cause: "commit", feedback: `No commit can hold a repo inside this one. Remove ${nested.path}.git.` };
  }
  if (changed.length > 0 && code.some(({ path }) => touched.has(path))) return gate(build);
  if (failure !== null && last?.cause === "harness") throw harnessFailed("builder", failure);
  const verdict = last?.verdict;
  const earlier = last && !["no-change", "harness"].includes(last.cause) ? last.feedback : null;
  if (failure !== null) return { cause: "harness", feedback: earlier ?? "It was cut short.", output: failure, verdict };
  const feedback = last?.cause === "no-change" ? last.feedback : [NO_CHANGE, earlier].filter(Boolean).join("\n\n");
  return { cause: "no-change", feedback, verdict };
}

const NO_CHANGE = "It changed no file of the code, and so proved nothing.";

function block(
  { run, task, checkout, touched }: Build,
  { cause, output, verdict }: Failure,
  wasGreen: boolean,
): BuildOutcome {
  // Neither a stop nor a broken harness is the task's fault.
  if (run.agentSignal.aborted) run.stopIfDue();
  if (cause === "harness") throw harnessFailed("builder", output ?? "");
  const ref = setAside(run, checkout, task.id, "blocked");
  const why = verdict?.summary ?? (cause === "no-change" ? "the builder changed nothing" : FAILURES[cause]);
  const close = `\`specflo task start ${task.id}\` and then \`specflo task done ${task.id}\` close it`;
  const builtAlready = wasGreen && touched.size === 0 && `Its checks pass as it is. If it is built already, ${close}.`;
  const reason = [`The run gave up: ${why}.`, ref && `The work is on ${ref}.`, builtAlready].filter(Boolean).join(" ");
  run.change((draft) => blockTask(draft, findActiveTask(draft, task.id), reason));
  const log = `Its attempts are in ${logFileOf(run.id, task.id)}.`;
  run.note([`blocked: ${why}. ${log}`, builtAlready, verdict?.output].filter(Boolean).join("\n"), task.id);
  return touched.size > 0 ? "blocked" : "idle";
}
