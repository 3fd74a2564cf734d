/** A run that ends for one of these has done what it was asked. */
export const FINISHED_REASONS = ["finished", "until", "once", "project-complete"] as const;

export type RunStopReason =
  | (typeof FINISHED_REASONS)[number]
  | "blocked"
  | "human-gate"
  | "kill-switch"
  | "pass-cap"
  | "stall"
  | "budget"
  | "missing-harness"
  | "harness-failed"
  | "verify-failed"
  | "review-rounds"
  | "interrupted"
  | "error"
  | "project-shelved";

export interface Usage {
  /** Cached tokens included. */
  readonly input_tokens: number;
  readonly output_tokens: number;
  /** Null where the harness reports none. */
  readonly cost_usd: number | null;
}

export const NO_USAGE: Usage = { input_tokens: 0, output_tokens: 0, cost_usd: null };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    cost_usd: a.cost_usd === null && b.cost_usd === null ? null : (a.cost_usd ?? 0) + (b.cost_usd ?? 0),
  };
}

interface AgentStep {
  readonly role: string;
  readonly harness: string;
  readonly model: string | null;
  readonly attempt: number;
}

export type FailureCause = "check" | "no-change" | "conflict" | "contract" | "harness" | "commit";
export type FlagKind = "already-green" | "tests-changed" | "own-files-edited";
export type AsideReason = "blocked" | "interrupted" | "conflict" | "stopped" | "stray";

/** The `detail` of each step of a run. In the ledger each has `run` too, the run's ID. */
export interface RunSteps {
  readonly start: {
    readonly jobs: number;
    readonly autonomy: string;
    readonly until: string | null;
    readonly budget_usd: number | null;
    readonly commit: string | null;
  };
  readonly "agent-start": AgentStep;
  readonly "agent-end": AgentStep & Usage & { readonly duration_ms: number; readonly error: string | null };
  readonly flag: { readonly kind: FlagKind; readonly items: readonly string[] };
  readonly "attempt-failed": { readonly attempt: number; readonly cause: FailureCause };
  readonly "set-aside": { readonly ref: string; readonly commit: string; readonly why: AsideReason };
  readonly skip: { readonly why: "nothing-to-run" | "declined" };
  readonly land: { readonly attempt: number; readonly files: number; readonly commit: string };
  readonly stop: { readonly reason: RunStopReason; readonly message: string; readonly duration_ms: number };
}

export type RunStep = {
  [Name in keyof RunSteps]: { readonly step: Name; readonly ids: readonly string[]; readonly detail: RunSteps[Name] };
}[keyof RunSteps];
