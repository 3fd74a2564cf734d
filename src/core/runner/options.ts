import type { Autonomy } from "../harnesses/drivers/permissions.ts";
import type { RunStep, Usage } from "../ledger/run-events.ts";
import { PHASES } from "../projects/project.ts";
import { CONFIG_KEYS } from "../workspace/config-keys.ts";
import { readUserConfig } from "../workspace/user-config.ts";
import type { Route, RouteFlags } from "./routing.ts";

/** A run can stop on reaching a phase, or with everything built and verified but not reviewed. */
export const UNTIL = [...PHASES, "review"] as const;

/** What a watcher is told: every step of the ledger, and what is too fleeting or too private to go there. */
export type RunEvent =
  | RunStep
  | { readonly step: "routing"; readonly ids: readonly string[]; readonly detail: { routes: readonly ShownRoute[] } }
  | { readonly step: "note"; readonly ids: readonly string[]; readonly detail: { text: string } }
  | { readonly step: "progress"; readonly ids: readonly string[]; readonly detail: Progress };

interface ShownRoute {
  readonly role: string;
  readonly choices: Route;
  readonly text: string;
}

export interface Progress {
  /** Null once the work is over. */
  readonly doing: string | null;
  /** Spent since the last event. */
  readonly usage?: Usage;
}

export interface RunOptions extends RouteFlags {
  readonly until?: (typeof UNTIL)[number];
  /** The daemon that has the pool, if the checkout knows several. */
  readonly remote?: string;
  readonly jobs: number;
  readonly once: boolean;
  readonly task?: string;
  readonly budgetUsd?: number;
  readonly maxPasses?: number;
  readonly autonomy: Autonomy;
  readonly confirmModels: boolean;
  /** Ask before each step. */
  readonly confirm: boolean;
  /** Absent where there is no terminal. */
  readonly ask?: (question: string) => Promise<boolean>;
  readonly signal: AbortSignal;
  readonly onEvent: (event: RunEvent) => void;
}

/** A repo's config has no say in this, and only the command line can ask for yolo. */
export function autonomyOf(flag: Autonomy | undefined): Autonomy {
  if (flag) return flag;
  const own = CONFIG_KEYS.autonomy.parse(readUserConfig().get("autonomy")) ?? "safe";
  return own === "yolo" ? "autonomous" : own;
}
