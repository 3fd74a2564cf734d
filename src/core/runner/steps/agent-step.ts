import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { firstLine } from "../../documents/values.ts";
import { drive, type Job, type JobEnd } from "../../harnesses/drivers/drive.ts";
import { headlessInvocation, type Invocation } from "../../harnesses/drivers/table.ts";
import { addUsage, NO_USAGE } from "../../ledger/run-events.ts";
import { shellArgv } from "../../workspace/child-process.ts";
import { parseDuration } from "../../workspace/duration.ts";
import { privateFolder } from "../../workspace/writer.ts";
import type { Checkout } from "../checkout/checkout.ts";
import { AGENT_GIT_ENV, guarded } from "../checkout/guard.ts";
import type { RunOptions } from "../options.ts";
import { type Choice, describeChoice, isAvailable, type RunRole } from "../routing.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { driveMember } from "./pool-job.ts";

export interface Assignment {
  readonly role: RunRole;
  readonly checkout: Checkout;
  readonly task: string | null;
  readonly attempt: number;
  readonly prompt: string;
  /** The own files that this step is there to write. */
  readonly mayEdit?: readonly string[];
}

export interface AgentWork {
  readonly reply: string;
  readonly changed: readonly string[];
  /** Why the harness itself gave out, in its own words. That says nothing of the work. */
  readonly failure: string | null;
}

const NOT_RUNNABLE = [126, 127];

/** From the root. `name` is a task, or the role of a step that has none. */
export const logFileOf = (runId: string, name: string): string => `.specflo/logs/run-${runId}-${name}.log`;

export function invocationOf(
  choice: Exclude<Choice, { harness: "pool" }>,
  { autonomy }: RunOptions,
  budgetLeft: number | null,
): Invocation {
  if (choice.harness === "command") return { argv: shellArgv(choice.command) };
  return headlessInvocation(choice, autonomy, budgetLeft);
}

/** Has one step done in a fresh context. A harness that fails gives way to its fallback for the rest of the run. */
export async function agentStep(run: Run, assignment: Assignment): Promise<AgentWork> {
  run.stopIfDue();
  const { role } = assignment;
  const [choice, fallback] = (run.routes[role] ?? []).filter((each) => isAvailable(each) && !run.givenUp.has(each));
  if (!choice) throw new Stop("missing-harness", `The harness of the ${role} is not on the PATH.`);
  const work = await runAgent(run, assignment, choice);
  if (work.failure === null || !fallback) return work;
  run.givenUp.add(choice);
  run.note(`${firstLine(work.failure)}\nThe ${role} falls back to ${describeChoice(fallback)}.`, assignment.task);
  const second = await agentStep(run, assignment);
  return { ...second, changed: [...work.changed, ...second.changed] };
}

async function runAgent(run: Run, assignment: Assignment, choice: Choice): Promise<AgentWork> {
  const { role, checkout, task, attempt, prompt, mayEdit } = assignment;
  const who = { role, harness: choice.harness, model: choice.model, attempt };
  const doing = attempt > 1 ? `${role}, attempt ${attempt}` : role;
  const heard = { usage: NO_USAGE, reply: "", failure: null as string | null, outOfBudget: false };
  privateFolder(run.workspace.root, "logs");
  const log = openSync(join(run.workspace.root, logFileOf(run.id, task ?? role)), "a", 0o600);
  const job: Job = {
    prompt,
    cwd: checkout.dir,
    env: agentEnv(run, assignment),
    timeoutMs: parseDuration(String(run.workspace.config.run_step_timeout)) ?? 0,
    signal: run.agentSignal,
    log: (chunk) => writeFileSync(log, chunk),
    onReading({ usage, text, activity, failure, outOfBudget = false }) {
      heard.outOfBudget ||= outOfBudget;
      heard.usage = addUsage(heard.usage, usage ?? NO_USAGE);
      heard.reply = text || heard.reply;
      if (failure !== undefined) heard.failure = failure;
      if (usage || activity) run.progress(task, { doing: activity ? `${doing}: ${activity}` : doing, usage });
    },
  };
  writeFileSync(log, `\n== ${doing}: prompt\n${prompt}\n== ${doing}: output\n`);
  run.record("agent-start", task, who);
  run.progress(task, { doing });
  const started = performance.now();
  const allowance = run.reserveBudget(job, task === null ? 1 : run.options.jobs);
  const work = (): Promise<JobEnd> =>
    choice.harness === "pool"
      ? driveMember(run, choice.pool, job)
      : drive(invocationOf(choice, run.options, allowance), job);
  const { result: end, changed } = await guarded(run, checkout, task, work, mayEdit).finally(() => {
    run.reserved.delete(job);
    closeSync(log);
  });

  const cut = end.timedOut ? "timed out" : job.signal.aborted || heard.outOfBudget ? "stopped" : null;
  const error = cut ?? (end.exitCode === 0 ? heard.failure && "it reported a failure" : `exit ${end.exitCode}`);
  run.record("agent-end", task, {
    ...who,
    duration_ms: Math.round(performance.now() - started),
    ...heard.usage,
    error,
  });
  run.stopIfInterrupted();
  const said = heard.failure ?? (end.stderr.slice(-2000) || error);
  if (choice.harness === "command" && NOT_RUNNABLE.includes(end.exitCode) && changed.length === 0) {
    throw new Stop("missing-harness", "The shell could not run the command given with --command.", said ?? "");
  }
  // What any other program means by its exit code is unknown, so only the gate judges it.
  const failed = error !== null && cut === null && choice.harness !== "command";
  // A program that echoes its prompt would otherwise give the sample verdict there as its own.
  return { reply: heard.reply.replace(prompt.trim(), ""), changed, failure: failed ? said : null };
}

function agentEnv({ slug }: Run, { role, task }: Assignment): Record<string, string> {
  return {
    ...AGENT_GIT_ENV,
    SPECFLO_PROJECT: slug,
    SPECFLO_ROLE: role,
    SPECFLO_TASK: task ?? "",
  };
}

export function harnessFailed(role: RunRole, failure: string): Stop {
  return new Stop("harness-failed", `The harness of the ${role} failed. Its output is in .specflo/logs.`, failure);
}
