import type { Pane } from "./panes/backend.ts";
import type { AgentPaths } from "./paths.ts";

/** How pi is run. `argv` may be any launcher that carries stdio. */
export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** All that a host is told. It travels on the host's stdin, so none of it shows in `ps` or lands on disk. */
export interface HostSpec {
  readonly paths: AgentPaths;
  readonly launch: Launch;
  /** Patterns of the dialogs to approve. Null leaves every dialog unanswered. */
  readonly autoConfirm: readonly string[] | null;
  readonly pane: Pane | null;
  readonly startTimeoutMs: number;
}
