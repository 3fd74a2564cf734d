import { decodeLine, lineSplitter } from "../../agents/json-lines.ts";
import { runChild } from "../../workspace/child-process.ts";
import type { Reading } from "./driver.ts";
import type { Invocation } from "./table.ts";

/** One step of work for an agent with a fresh context. */
export interface Job {
  readonly prompt: string;
  readonly cwd: string;
  /** Added to the agent's environment. */
  readonly env: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly onReading: (reading: Reading) => void;
  /** Is handed all that the agent prints. */
  readonly log: (chunk: Uint8Array) => void;
}

export interface JobEnd {
  readonly exitCode: number;
  readonly timedOut: boolean;
  readonly stderr: string;
}

const KEPT_BYTES = 1024 * 1024;
const keepEnd = (kept: Buffer, chunk: Uint8Array): Buffer => Buffer.concat([kept, chunk]).subarray(-KEPT_BYTES);

/** Runs a harness to its end with the prompt on stdin, and hands on what its stream says as it comes. */
export async function drive({ argv, env, driver }: Invocation, job: Job): Promise<JobEnd> {
  let [stdout, stderr]: [Buffer, Buffer] = [Buffer.alloc(0), Buffer.alloc(0)];
  const onLine = (line: string): void => {
    const event = decodeLine(line);
    if (event && driver) job.onReading(driver.read(event));
  };
  const feed = lineSplitter(onLine, () => job.onReading({ failure: "it printed a line that was too long to read" }));
  const { exitCode, timedOut } = await runChild(argv, {
    cwd: job.cwd,
    // opencode believes PWD over its real folder.
    env: { ...process.env, ...env, ...job.env, PWD: job.cwd },
    stdin: job.prompt,
    timeoutMs: job.timeoutMs,
    signal: job.signal,
    stdout(chunk) {
      job.log(chunk);
      if (driver) feed(chunk);
      else stdout = keepEnd(stdout, chunk);
    },
    stderr(chunk) {
      job.log(chunk);
      stderr = keepEnd(stderr, chunk);
    },
  });
  if (driver) feed(Buffer.from("\n"));
  else job.onReading({ text: stdout.toString() });
  return { exitCode, timedOut, stderr: Bun.stripANSI(stderr.toString()).trim() };
}
