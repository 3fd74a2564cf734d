import { createColors } from "picocolors";
import { firstLine } from "../../core/documents/values.ts";
import { addUsage, NO_USAGE, type Usage } from "../../core/ledger/run-events.ts";
import { formatCost } from "../../core/ledger/run-history.ts";
import type { Progress } from "../../core/runner/options.ts";
import { columns } from "../columns.ts";
import { printable, STDOUT, wantsColor, writeRaw } from "../output.ts";

interface Row {
  readonly since: number;
  readonly doing: string;
  readonly usage: Usage;
}

const SPINNER_FRAMES = "◐◓◑◒";
/** The board is redrawn by moving up, which works only while all of it is on the screen. */
const MOST_ROWS = 12;

const spent = ({ input_tokens, output_tokens, cost_usd }: Usage): string[] => [
  input_tokens + output_tokens > 0 ? `${input_tokens + output_tokens} tokens` : "",
  cost_usd === null ? "" : formatCost(cost_usd),
];

/** The lines at the foot of a terminal that show what each task is doing and has cost. */
export class LiveBoard {
  private readonly rows = new Map<string, Row>();
  private readonly colors = createColors(wantsColor(STDOUT));
  private total = NO_USAGE;
  private drawn = 0;
  private paused = false;

  constructor() {
    setInterval(() => this.draw(), 100).unref();
  }

  update(name: string, { doing, usage = NO_USAGE }: Progress): void {
    const { since = performance.now(), usage: before = NO_USAGE } = this.rows.get(name) ?? {};
    this.total = addUsage(this.total, usage);
    if (doing === null) this.rows.delete(name);
    else this.rows.set(name, { since, doing, usage: addUsage(before, usage) });
    this.draw();
  }

  /** Call it before printing anything else. */
  erase(): void {
    if (this.drawn > 0) writeRaw(STDOUT, `\x1b[${this.drawn}F\x1b[J`);
    this.drawn = 0;
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.erase();
  }

  private draw(): void {
    this.erase();
    if (this.paused || this.rows.size === 0) return;
    const now = performance.now();
    const frame = this.colors.cyan(SPINNER_FRAMES[Math.floor(now / 100) % SPINNER_FRAMES.length]);
    const rows = [...this.rows].slice(0, MOST_ROWS).map(([name, { since, doing, usage }]) => {
      const seconds = `${Math.floor((now - since) / 1000)}s`;
      return [`${frame} ${name}`, seconds, ...spent(usage), printable(firstLine(doing, 60))];
    });
    const total = spent(this.total).filter(Boolean).join(", ");
    const lines = [...columns(rows).split("\n"), ...(total ? [this.colors.dim(`  This run: ${total}`)] : [])];
    // Wrapping is off while it is drawn, so that each row stays one line.
    writeRaw(STDOUT, `\x1b[?7l${lines.join("\n")}\n\x1b[?7h`);
    this.drawn = lines.length;
  }
}
