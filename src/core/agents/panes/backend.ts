import type { AgentState } from "../record.ts";

export interface Pane {
  readonly backend: "herdr" | "tmux";
  readonly workspace: string | null;
  readonly tab: string | null;
  readonly id: string;
}

/** Where a pane opens: in the workspace with this id, or else the one with this label, which is made if need be. */
export interface Place {
  readonly workspace?: string;
  readonly label: string;
}

/** A terminal multiplexer. */
export interface PaneBackend {
  /** Whether a pane can be opened now. `mayStart` allows a server to be started for it. */
  available(mayStart: boolean): Promise<boolean>;
  open(place: Place, name: string, cwd: string): Promise<Pane>;
  /** Runs a `sh` script as the pane's process, so that the pane closes when it ends. */
  run(pane: Pane, script: string): Promise<unknown>;
  report(pane: Pane, name: string, state: AgentState): Promise<unknown>;
  release(pane: Pane, name: string): Promise<unknown>;
  close(pane: Pane): Promise<unknown>;
  /** The pane that a process with this environment runs in. */
  surrounding(env: Readonly<Record<string, string | undefined>>): Pane | null;
}
