import { appendEvents } from "../ledger/ledger.ts";
import type { RunStep, RunSteps } from "../ledger/run-events.ts";
import type { Target } from "../projects/catalog.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import { type AutoState, decidePass, haltOf, readAutoState, STALL_PASSES } from "../workflow/auto-state.ts";
import { changeProject } from "../workflow/change.ts";
import { loadWorkspace, type Workspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import type { Checkout } from "./checkout/checkout.ts";
import type { Progress, RunOptions } from "./options.ts";
import type { Choice, Routes } from "./routing.ts";
import { Stop } from "./stop.ts";

const STOPS = {
  "kill-switch": "The kill switch is set. `specflo auto --on` clears it.",
  "pass-cap": "The run has used all of its passes. Run it again, or raise --max-passes.",
  stall: `${STALL_PASSES} passes in a row made no progress. The agents' output is in .specflo/logs.`,
  "project-complete": "The project is complete.",
  "project-shelved": "The project is shelved. `specflo resume` picks it back up.",
} as const;

export const interrupted = (): Stop => new Stop("interrupted", "The run was interrupted. Run it again to go on.");

/** One for the process, so that recovering from the last run counts as part of this one. */
const RUN_ID = `${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}-${process.pid}`;

/** One run: what it was asked, what it has spent, and its way to the project's files. */
export class Run {
  readonly id = RUN_ID;
  readonly workspace: Workspace;
  readonly slug: string;
  /** Choices that failed, and gave way to their fallback. */
  readonly givenUp = new Set<Choice>();
  /** The share of the budget that each agent at work was given. */
  readonly reserved = new Map<object, number>();
  private readonly overBudget = new AbortController();
  private readonly dir: string;
  private spentUsd = 0;
  /** Not in auto-run.json, where they would tell a person's pi that it is in an auto run. */
  private passes: AutoState | null = null;

  constructor(
    files: ProjectFiles,
    readonly main: Checkout,
    readonly options: RunOptions,
    readonly routes: Partial<Routes> = {},
  ) {
    ({ workspace: this.workspace, slug: this.slug, dir: this.dir } = files);
  }

  get target(): Target {
    return { workspace: loadWorkspace(this.workspace.root), name: this.slug };
  }

  /** The project as it stands now. */
  files(): ProjectFiles {
    return new ProjectFiles(this.target.workspace, this.slug);
  }

  change<Result>(decide: (draft: ProjectDraft) => Result): Result {
    return changeProject({ workspace: this.workspace, name: this.slug }, decide, { anyStatus: true }).result;
  }

  record<Name extends keyof RunSteps>(step: Name, id: string | null, detail: RunSteps[Name]): void {
    const event = { step, ids: id === null ? [] : [id], detail: { run: this.id, ...(detail as object) } };
    transact(this.workspace.root, () => ({
      edits: appendEvents(this.dir, [{ event: "run", ...event }]),
      result: null,
    }));
    this.options.onEvent(event as unknown as RunStep);
  }

  progress(id: string | null, detail: Progress): void {
    this.options.onEvent({ step: "progress", ids: id === null ? [] : [id], detail });
    this.spentUsd += detail.usage?.cost_usd ?? 0;
    if ((this.budgetLeft ?? 1) <= 0) this.overBudget.abort();
  }

  note(text: string, id: string | null = null): void {
    if (text !== "") this.options.onEvent({ step: "note", ids: id === null ? [] : [id], detail: { text } });
  }

  get budgetLeft(): number | null {
    return this.options.budgetUsd === undefined ? null : this.options.budgetUsd - this.spentUsd;
  }

  /** Shares what is left among `jobs` agents, for a harness that tells its cost too late to be stopped in time. */
  reserveBudget(agent: object, jobs: number): number | null {
    if (this.budgetLeft === null) return null;
    const free = this.reserved.values().reduce((left, share) => left - share, this.budgetLeft);
    const share = Math.max(0, free) / Math.max(1, jobs - this.reserved.size);
    this.reserved.set(agent, share);
    return share;
  }

  /** Ends the agents. Checks cost nothing, so the budget does not end those. */
  get agentSignal(): AbortSignal {
    return AbortSignal.any([this.options.signal, this.overBudget.signal]);
  }

  stopIfInterrupted(): void {
    if (this.options.signal.aborted) throw interrupted();
  }

  /** Call it before anything that costs money. */
  stopIfDue(files: ProjectFiles = this.files()): void {
    this.stopIfInterrupted();
    stopIfHalted(files);
    if (this.overBudget.signal.aborted) {
      throw new Stop("budget", `The budget of $${this.options.budgetUsd} is spent. Run it again to spend more.`);
    }
  }

  /** Counts one task, one turn at an artifact or one review, under the rules that `specflo auto` has. */
  takePass(files: ProjectFiles, alsoMoved = ""): void {
    this.stopIfDue(files);
    const cap = this.options.maxPasses ?? files.workspace.config.auto_max_passes;
    const { state, stop } = decidePass(files, this.passes, cap, alsoMoved);
    if (stop === "stall" || stop === "pass-cap") throw new Stop(stop, STOPS[stop]);
    this.passes = state;
  }

  async mayProceed(question: string): Promise<boolean> {
    return !this.options.confirm || ((await this.options.ask?.(question)) ?? false);
  }
}

export function stopIfHalted(files: ProjectFiles): void {
  const halt = haltOf(files, readAutoState(files));
  if (halt) throw new Stop(halt, STOPS[halt]);
}
