import * as t from "typanion";
import { eventsOf, type LedgerEvent } from "./events.ts";
import { addUsage, NO_USAGE, type RunStep, type RunSteps, type Usage } from "./run-events.ts";

export interface RunSummary {
  readonly id: string;
  readonly started: string;
  /** Null for a run that is still going, or that was killed. */
  stop: RunSteps["stop"] | null;
  duration_ms: number;
  usage: Usage;
}

export interface TaskHistory {
  /** The latest step that named the task. */
  step: string;
  at: string;
  /** An attempt has begun, and has been neither landed nor set aside. */
  live: boolean;
  attempts: number;
  agent_ms: number;
  usage: Usage;
  commit: string | null;
}

export interface RunHistory {
  readonly steps: readonly (RunStep & { readonly at: string })[];
  readonly runs: readonly RunSummary[];
  readonly tasks: ReadonlyMap<string, TaskHistory>;
  readonly roles: ReadonlyMap<string, { readonly steps: number; readonly agent_ms: number; readonly usage: Usage }>;
  readonly usage: Usage;
}

/** A ledger may have been merged or edited, so a step counts only if the keys that are read from it are sound. */
function soundSteps(events: readonly LedgerEvent[]): (RunStep & { at: string; run: string })[] {
  const [text, count] = [t.isString(), t.isNumber()];
  const usage = { input_tokens: count, output_tokens: count, cost_usd: t.isNullable(count) };
  const shapes = new Map<string, (detail: unknown) => boolean>([
    ["agent-end", t.isPartial({ role: text, duration_ms: count, ...usage })],
    ["flag", t.isPartial({ kind: text, items: t.isArray(text) })],
    ["set-aside", t.isPartial({ ref: text, why: text })],
    ["land", t.isPartial({ commit: text })],
    ["stop", t.isPartial({ reason: text, message: text, duration_ms: count })],
  ]);
  return eventsOf(events, "run")
    .filter(({ step, detail }) => shapes.get(step)?.(detail) ?? true)
    .map((event) => ({ ...(event as unknown as RunStep), at: event.at, run: String(event.detail.run) }));
}

/** What the unattended runs of a project did and spent. */
export function runHistory(events: readonly LedgerEvent[]): RunHistory {
  const steps = soundSteps(events);
  const runs = new Map<string, RunSummary>();
  const tasks = new Map<string, TaskHistory>();
  const roles = new Map<string, { steps: number; agent_ms: number; usage: Usage }>();
  for (const { step, detail, ids, at, run: id } of steps) {
    const run = runs.get(id) ?? { id, started: at, stop: null, duration_ms: 0, usage: NO_USAGE };
    runs.set(id, run);
    run.duration_ms = Date.parse(at) - Date.parse(run.started) || 0;
    if (step === "start" || step === "stop") for (const task of tasks.values()) task.live = false;
    if (step === "stop") run.stop = detail;
    if (step === "agent-end") {
      run.usage = addUsage(run.usage, detail);
      const { steps: count = 0, agent_ms = 0, usage = NO_USAGE } = roles.get(detail.role) ?? {};
      roles.set(detail.role, {
        steps: count + 1,
        agent_ms: agent_ms + detail.duration_ms,
        usage: addUsage(usage, detail),
      });
    }
    for (const taskId of ids) {
      const fresh = { live: false, attempts: 0, agent_ms: 0, usage: NO_USAGE, commit: null };
      const task: TaskHistory = { ...(tasks.get(taskId) ?? fresh), step, at };
      tasks.set(taskId, task);
      if (step === "agent-start") Object.assign(task, { live: true, attempts: task.attempts + 1 });
      if (step === "agent-end") task.agent_ms += detail.duration_ms;
      if (step === "agent-end") task.usage = addUsage(task.usage, detail);
      if (step === "land") Object.assign(task, { live: false, commit: detail.commit });
      if (step === "set-aside" && detail.why !== "stray") task.live = false;
    }
  }
  const usage = [...runs.values()].map((run) => run.usage).reduce(addUsage, NO_USAGE);
  return { steps, runs: [...runs.values()], tasks, roles, usage };
}

export function formatCost(cost: number | null): string {
  return cost === null ? "not reported" : `$${cost.toFixed(cost > 0 && cost < 0.1 ? 4 : 2)}`;
}
