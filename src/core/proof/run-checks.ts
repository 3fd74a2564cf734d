import { fingerprint } from "../documents/fingerprint.ts";
import { runChild, shellArgv } from "../workspace/child-process.ts";
import { parseDuration } from "../workspace/duration.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { CheckLog } from "./check-log.ts";
import type { PlannedCheck } from "./check-plan.ts";
import { excerptOf } from "./excerpt.ts";

export interface CheckResult extends PlannedCheck {
  readonly passed: boolean;
  readonly exitCode: number;
  readonly timedOut: boolean;
  readonly durationMs: number;
  /** The absolute path of the whole output, which git ignores. */
  readonly log: string;
  /** An excerpt of a failed check's output. */
  readonly tail: string;
}

export interface CheckOptions {
  /** Where the commands run. By default, the root. */
  readonly cwd?: string;
  readonly jobs?: number;
  readonly signal?: AbortSignal;
  readonly onStart?: (check: PlannedCheck) => void;
  readonly onEnd?: (result: CheckResult) => void;
}

/** As `timeout(1)` has it. */
const TIMED_OUT = 124;

/** Results come in the order of `checks`. */
export async function runChecks(
  workspace: Workspace,
  checks: readonly PlannedCheck[],
  options: CheckOptions = {},
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  const queue = checks.entries();
  const work = async (): Promise<void> => {
    for (const [index, check] of queue) {
      options.onStart?.(check);
      const result = await runCheck(workspace, check, options);
      results[index] = result;
      options.onEnd?.(result);
    }
  };
  await Promise.all(Array.from({ length: Math.min(options.jobs ?? 1, checks.length) }, work));
  return results;
}

async function runCheck({ root, config }: Workspace, check: PlannedCheck, options: CheckOptions): Promise<CheckResult> {
  const cwd = options.cwd ?? root;
  const log = new CheckLog(root, `${check.ids[0] ?? "suite"}-${fingerprint(cwd + check.command)}`);
  // A suite that drives specflo itself must not be pointed at this project.
  const { SPECFLO_DIRECTORY: _directory, SPECFLO_PROJECT: _project, ...env } = process.env;
  try {
    // One pipe for both streams keeps their lines in order.
    const { exitCode, timedOut, durationMs } = await runChild(shellArgv(`exec 2>&1; ${check.command}`), {
      cwd,
      env: { ...env, CI: "1" },
      timeoutMs: parseDuration(String(config.check_timeout)) ?? 0,
      signal: options.signal,
      stdout: log.append,
      stderr: log.append,
    });
    const passed = exitCode === 0 && !timedOut && !options.signal?.aborted;
    const tail = passed ? "" : excerptOf(log.searchable());
    return {
      ...check,
      passed,
      exitCode: timedOut ? TIMED_OUT : exitCode || (passed ? 0 : 1),
      timedOut,
      durationMs,
      log: log.path,
      tail,
    };
  } finally {
    log.close();
  }
}
