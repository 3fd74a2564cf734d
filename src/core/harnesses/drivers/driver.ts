import type { Frame } from "../../agents/json-lines.ts";
import type { Usage } from "../../ledger/run-events.ts";

export interface ModelChoice {
  readonly model: string | null;
  readonly effort: string | null;
}

/** What one event of a harness's stream says. */
export interface Reading {
  /** Spent since the last reading. */
  readonly usage?: Usage;
  /** The latest reply. */
  readonly text?: string;
  /** The tool now in use. */
  readonly activity?: string;
  /** It stopped at the budget that it was given. */
  readonly outOfBudget?: boolean;
  /** Null clears an earlier failure that the harness has recovered from. */
  readonly failure?: string | null;
}

/** How one harness is driven with no terminal. The prompt always goes in on stdin. */
export interface Driver {
  readonly efforts: readonly string[];
  readonly reportsCost: boolean;
  readonly args: readonly string[];
  /** What comes before the first message of an interactive session. */
  readonly openingFlag: string;
  readonly modelFlag: string;
  effortArgs(effort: string): string[];
  /** For a harness that tells its cost only at the end, and so must keep to the budget itself. */
  budgetArgs?(usd: number): string[];
  read(event: Frame): Reading;
}
