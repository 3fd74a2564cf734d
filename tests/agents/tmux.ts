import { testWith } from "../support/programs.ts";

export const tmuxTest = testWith("tmux", "install the tmux package");

/** Runs tmux on the rig's own socket and returns its stdout. The server ends with the test. */
export function tmuxOf(box, ...flags) {
  const tmux = (...words) => box.exec("tmux", ...flags, ...words).stdout.trim();
  box.cleanUps.push(() => tmux("kill-server"));
  return tmux;
}
