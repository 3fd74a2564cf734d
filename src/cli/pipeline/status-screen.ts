import { createColors } from "picocolors";
import { PHASES } from "../../core/projects/project.ts";
import type { Status } from "../../core/workflow/status.ts";
import { printable, STDOUT, wantsColor } from "../output.ts";
import type { StatusRow } from "./status-text.ts";

type Colors = ReturnType<typeof createColors>;

const WIDEST_BAR = 28;
/** Beside a label, a value needs this much. With less, it goes under its label. */
const NARROWEST_VALUE = 20;
const PROOF_MARKS = {
  proven: ["✓", "green"],
  suite: ["✓", "cyan"],
  attested: ["○", "dim"],
  waived: ["!", "yellow"],
  stale: ["✗", "red"],
} as const;

/** The rows of `status`, with bars and marks, wrapped to the terminal's width. */
export function statusScreen(status: Status, rows: readonly StatusRow[]): string {
  const colors = createColors(wantsColor(STDOUT));
  const width = process.stdout.columns || 80;
  const labelWidth = Math.max(...rows.map(([label]) => label.length)) + 2;
  const indent = width - labelWidth < NARROWEST_VALUE ? 0 : labelWidth;
  const room = width - indent;
  const drawn = painters(status, colors, room);

  return rows
    .map(([label, value]) => {
      const text = printable(value.replace(/[\t\r\n]+/g, " "));
      const painted = drawn[label]?.(text) ?? text;
      const lines = Bun.wrapAnsi(painted, room, { hard: true }).split("\n");
      return (
        colors.dim(indent > 0 ? label.padEnd(indent) : label) +
        (indent > 0 ? "" : "\n") +
        lines.join(`\n${" ".repeat(indent)}`)
      );
    })
    .join("\n");
}

/** How each row that is more than its text is drawn. */
function painters(status: Status, colors: Colors, room: number): Record<string, (text: string) => string> {
  const { progress, proof, milestone } = status;
  const bar = (done: number, total: number): string => {
    const cells = Math.max(1, Math.min(WIDEST_BAR, room - " 100%".length));
    const share = total === 0 ? 0 : done / total;
    const filled = Math.max(done > 0 ? 1 : 0, Math.floor(share * cells));
    return `${colors.green("█".repeat(filled))}${colors.dim("░".repeat(cells - filled))} ${Math.floor((100 * done) / (total || 1))}%`;
  };
  const commands = (text: string): string => text.replace(/`[^`]+`/g, (command) => colors.cyan(command));
  return {
    Project: colors.bold,
    Phase: (text) => (status.status === "active" ? phaseTrail(status, colors) : text),
    Tasks: (text) => `${bar(progress?.done ?? 0, progress?.total ?? 0)}\n${text}`,
    Proof: () =>
      Object.entries(PROOF_MARKS)
        .flatMap(([name, [mark, color]]) => {
          const count = proof?.[name as keyof typeof PROOF_MARKS] ?? 0;
          return count > 0 ? colors[color](`${mark} ${count} ${name}`) : [];
        })
        .join("  "),
    Milestone: (text) => `${bar(milestone?.done ?? 0, milestone?.total ?? 0)}\n${text}`,
    Changed: colors.yellow,
    Warning: colors.yellow,
    Next: commands,
    Resume: colors.cyan,
  };
}

function phaseTrail({ phase }: Status, colors: Colors): string {
  const steps = PHASES.map((name) => (name === phase ? colors.bold(`[${name}]`) : colors.dim(name)));
  return steps.join(colors.dim(" › "));
}
