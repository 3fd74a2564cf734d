import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { BINARY, cleanEnv } from "../support/environment.ts";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** What a suite is handed: scratch folders, the binary, and ways to time it against the floor. */
export function createBench(base, floorBinary) {
  const env = cleanEnv(join(base, "home"));
  mkdirSync(env.HOME);

  function once(argv, { cwd, stdin, env: extra, exitCode = 0 } = {}) {
    const input = stdin === undefined ? "ignore" : Buffer.from(stdin);
    const started = performance.now();
    const result = Bun.spawnSync(argv, { cwd, env: { ...env, ...extra }, stdin: input });
    const ms = performance.now() - started;
    if (result.exitCode !== exitCode) throw new Error(`${argv.join(" ")} exited ${result.exitCode}: ${result.stderr}`);
    return { ms, stdout: result.stdout };
  }

  /** Measured from a small parent: on Linux a child's peak starts at that of the process that spawned it. */
  function peakMegabytes(argv, options) {
    const { stdout } = once([floorBinary.peak, ...argv], { ...options, exitCode: 0 });
    return Number(stdout) / 1024 / 1024;
  }

  async function onceOnTerminal(argv, cwd) {
    const started = performance.now();
    const child = Bun.spawn(argv, {
      cwd,
      env: { ...env, TERM: "xterm" },
      terminal: { cols: 100, rows: 40, data() {} },
    });
    const exitCode = await child.exited;
    const ms = performance.now() - started;
    child.terminal.close();
    if (exitCode !== 0) throw new Error(`${argv.join(" ")} exited ${exitCode}`);
    return ms;
  }

  const row = (label, ms, figure, note = "") =>
    console.log(`${label.padEnd(52)}${`${ms.toFixed(1)} ms`.padStart(11)}${figure.padStart(9)}  ${note}`.trimEnd());

  return {
    env,
    row,
    once,
    folder(name) {
      mkdirSync(join(base, name), { recursive: true });
      return realpathSync(join(base, name));
    },
    /** Runs specflo once, for set-up. */
    specflo: (args, options) => once([BINARY, ...args], options).stdout.toString(),
    /** As `time`, with the command and the floor each on a terminal. */
    async timeOnTerminal(label, args, { cwd, runs = 21 }) {
      const [times, floors] = [[], []];
      for (let run = 0; run < runs; run++) {
        floors.push(await onceOnTerminal([floorBinary.floor], cwd));
        times.push(await onceOnTerminal([BINARY, ...args], cwd));
      }
      row(label, median(times), `${(median(times) / median(floors)).toFixed(1)}x`);
    },
    /**
     * Prints a command's median time as a ratio to the floor, which runs in turn with it so that both meet the same
     * load. `before` runs untimed ahead of each call; `must` is the ratio that the design allows.
     */
    time(label, args, { runs = 21, before, must, ...options } = {}) {
      const [times, floors] = [[], []];
      for (let run = 0; run <= runs; run++) {
        before?.(run);
        floors.push(once([floorBinary.floor]).ms);
        times.push(once([BINARY, ...args], options).ms);
      }
      before?.(runs + 1);
      const megabytes = peakMegabytes([BINARY, ...args], options);
      const [ms, floor] = [median(times.slice(1)), median(floors.slice(1))];
      const verdict = must === undefined ? "" : `  must ${must}x${ms / floor > must ? "  OVER" : ""}`;
      row(label, ms, `${(ms / floor).toFixed(1)}x`, `${megabytes.toFixed(0).padStart(4)} MB${verdict}`);
      return { ms, floor };
    },
  };
}
