import type { LedgerEvent } from "../../core/ledger/events.ts";
import { FINISHED_REASONS } from "../../core/ledger/run-events.ts";
import { formatCost, runHistory } from "../../core/ledger/run-history.ts";
import { describeRunStep } from "../../core/ledger/run-step-text.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { isRunning } from "../../core/runner/run-lock.ts";
import type { RunView } from "../model.ts";

/** The latest first. One with no recorded stop is running only while it holds the checkout's run lock. */
export function runViews({ workspace, slug }: ProjectFiles, events: readonly LedgerEvent[]): RunView[] {
  const { runs, steps, tasks } = runHistory(events);
  const stepsOf = Map.groupBy(steps, ({ detail }) => String((detail as { run?: unknown }).run));
  return runs.toReversed().map(({ id, started, stop, usage }, index) => {
    const own = stepsOf.get(id) ?? [];
    const running = !stop && index === 0 && isRunning(workspace.root, slug);
    const budget = own.flatMap(({ step, detail }) => (step === "start" ? detail.budget_usd : []))[0];
    const cost = usage.cost_usd === null ? "no cost reported" : formatCost(usage.cost_usd);
    const latest = new Map(own.map((step) => [step.ids[0] ?? "", step]));
    // A step with no task, such as a review, is under way until another follows it.
    const working = [...latest].filter(([task, { step }]) => tasks.get(task)?.live ?? step === "agent-start");
    const finished = FINISHED_REASONS.some((reason) => reason === stop?.reason);
    return {
      id,
      started,
      mark: running ? "running" : !stop ? "killed" : finished ? "finished" : "halted",
      message: stop ? `${finished ? "" : `${stop.reason}: `}${stop.message}` : "",
      landed: own.filter(({ step }) => step === "land").length,
      tokens: usage.input_tokens + usage.output_tokens,
      cost: typeof budget === "number" ? `${cost}, of a budget of ${formatCost(budget)}` : cost,
      working: running ? working.map(([task, step]) => `${task} ${describeRunStep(step)}`.trim()) : [],
    };
  });
}
