import type { Pane } from "./panes/backend.ts";
import type { AgentPaths } from "./paths.ts";
import type { LeaseKeys } from "./protocol.ts";

/** How pi is run. `argv` may be any launcher that carries stdio. */
export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /**
   * Sent on stdin ahead of all else, for a launcher that sets pi up. Such a launcher prints a `launcher_ready` event
   * once it has read this, and ends pi and itself when its stdin closes.
   */
  readonly preamble?: string;
  /** Where pi works, if the launcher takes it elsewhere than `cwd`. */
  readonly workingDirectory?: string;
}

/** All that a host is told. It travels on the host's stdin, so none of it shows in `ps` or lands on disk. */
export interface HostSpec {
  readonly paths: AgentPaths;
  readonly launch: Launch;
  /** Patterns of the dialogs to approve. Null leaves every dialog unanswered. */
  readonly autoConfirm: readonly string[] | null;
  readonly pane: Pane | null;
  readonly startTimeoutMs: number;
  /** Binds the agent to a lease from its spawn to its exit. */
  readonly lease?: LeaseKeys;
}
