import type { PaneBackend } from "./backend.ts";
import { call, succeeds } from "./call.ts";

const STATE_OPTION = "@specflo_state";

export const tmux: PaneBackend = {
  available: (mayStart) => succeeds(call("tmux", mayStart ? "-V" : "list-sessions")),
  async open(place, name) {
    // tmux expands formats in a name, `#(command)` among them, and the label may come from a repo's config.
    const session = (place.workspace ?? place.label).replace(/[^\p{L}\p{N}_-]/gu, "_");
    // The pane idles until `run` replaces its process.
    const window = ["-d", "-n", name, "-P", "-F", "#{window_id} #{pane_id}", "--", "sleep", "600"];
    const inSession = (): Promise<string> => call("tmux", "new-window", "-t", `=${session}:`, ...window);
    const printed = await call("tmux", "new-session", "-s", session, "-x", "120", "-y", "40", ...window).catch(
      inSession,
    );
    const [tab = "", id = ""] = printed.trim().split(" ");
    return { backend: "tmux", workspace: session, tab, id };
  },
  run: ({ id }, script) => call("tmux", "respawn-pane", "-k", "-t", id, "--", "/bin/sh", script),
  report: ({ id }, _, state) => call("tmux", "set-option", "-p", "-t", id, STATE_OPTION, state),
  release: ({ id }) => call("tmux", "set-option", "-p", "-u", "-t", id, STATE_OPTION),
  close: ({ id }) => call("tmux", "kill-pane", "-t", id),
  surrounding: ({ TMUX_PANE: id }) => (id ? { backend: "tmux", workspace: null, tab: null, id } : null),
};
