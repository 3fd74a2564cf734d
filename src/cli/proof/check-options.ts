import { Option } from "clipanion";
import * as t from "typanion";
import { firstLine } from "../../core/documents/values.ts";
import { checkFolderFor } from "../../core/proof/check-folder.ts";
import type { CheckOptions } from "../../core/proof/run-checks.ts";
import type { Invocation } from "../command.ts";
import { isTerminal, printable, STDERR, writeRaw } from "../output.ts";

/** The checkout whose code and branch a command is about: the caller's own worktree, when it shares another's plan. */
export function codeFolder({ directorySource, callerCwd }: Invocation, root: string): string {
  return directorySource === "env" ? checkFolderFor(root, callerCwd) : root;
}

export function jobsOption(): number {
  const validator = t.cascade(t.isNumber(), t.isInteger(), t.isInInclusiveRange(1, 256));
  return Option.String("--jobs", "1", { validator, description: "How many checks run at once (default: 1)" });
}

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\x1b[2K";

/** Where checks run, and for a person at a terminal, one live line that names those running. */
export function checkOptions(invocation: Invocation, root: string): CheckOptions {
  const cwd = codeFolder(invocation, root);
  if (!isTerminal(STDERR) || process.env.TERM === "dumb") return { cwd };
  const running = new Map<string, number>();
  let [frame, finished] = [0, 0];
  const draw = (): void => {
    const [first] = running;
    if (!first) return;
    const counts = `${running.size > 1 ? ` and ${running.size - 1} more` : ""}${finished > 0 ? `, ${finished} finished` : ""}`;
    const seconds = Math.floor((performance.now() - first[1]) / 1000);
    // Wrapping is off while the line is drawn, so that a narrow terminal cuts it instead of scrolling.
    const line = `${FRAMES[frame++ % FRAMES.length]} ${seconds}s ${printable(firstLine(first[0], 60))}${counts}`;
    writeRaw(STDERR, `${CLEAR_LINE}\x1b[?7l${line}\x1b[?7h`);
  };
  setInterval(draw, 100).unref();
  return {
    cwd,
    onStart({ command }) {
      running.set(command, performance.now());
      draw();
    },
    onEnd({ command }) {
      running.delete(command);
      finished++;
      writeRaw(STDERR, CLEAR_LINE);
    },
  };
}
