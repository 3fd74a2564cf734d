import type { Pane, PaneBackend } from "./backend.ts";
import { herdr } from "./herdr.ts";
import { tmux } from "./tmux.ts";

/** In order of preference. */
export const BACKENDS: Readonly<Record<Pane["backend"], PaneBackend>> = { herdr, tmux };
