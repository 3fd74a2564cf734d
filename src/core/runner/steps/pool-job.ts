import { rmSync } from "node:fs";
import { join } from "node:path";
import { encodeLine } from "../../agents/json-lines.ts";
import { SpecfloError } from "../../errors.ts";
import type { Job, JobEnd } from "../../harnesses/drivers/drive.ts";
import { pi } from "../../harnesses/drivers/pi.ts";
import { addUsage, NO_USAGE, type Usage } from "../../ledger/run-events.ts";
import { releaseLease } from "../../pool/client/release.ts";
import { type LeasedMember, withLeasedMember } from "../../pool/leased-member.ts";
import { MAX_WAIT_SECONDS } from "../../pool/wire.ts";
import { listFolder } from "../../workspace/files.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import { privateFolder } from "../../workspace/writer.ts";
import type { Run } from "../run-state.ts";

/** Has a file named for each lease that a run holds. */
const leaseNotes = (root: string): string => join(privateFolder(root, "runs"), "leases");

async function promptMember({ client }: LeasedMember, job: Job): Promise<void> {
  let seen: Usage | null = NO_USAGE;
  await client.subscribe((event) => {
    if (seen === null) return;
    const { usage = NO_USAGE, activity } = pi.read(event);
    seen = addUsage(seen, usage);
    job.log(Buffer.from(encodeLine(event)));
    if (activity || usage !== NO_USAGE) job.onReading({ usage, activity });
  });
  const [answer] = await Promise.allSettled([client.prompt({ message: job.prompt, timeout_ms: job.timeoutMs })]);
  // Events come on a connection of their own, and the last may still be on their way.
  const counted = seen;
  seen = null;
  const spent = job.signal.aborted ? null : await client.status().catch(() => null);
  if (spent) {
    const { total, output } = spent.tokens;
    const [input_tokens, output_tokens] = [total - output - counted.input_tokens, output - counted.output_tokens];
    job.onReading({ usage: { input_tokens, output_tokens, cost_usd: spent.cost - (counted.cost_usd ?? 0) } });
  }
  if (answer.status === "rejected") throw answer.reason;
  job.onReading({ text: answer.value.text ?? "" });
}

/** Has one step done by a leased member. The lease covers just that step, so checks hold no member. */
export async function driveMember(run: Run, pool: string, job: Job): Promise<JobEnd> {
  const wanted = {
    ...{ target: run.target, pool, cwd: job.cwd, remote: run.options.remote, signal: job.signal },
    label: "specflo run",
    waitSeconds: Math.min(job.timeoutMs / 1000, MAX_WAIT_SECONDS),
    onWaiting: () => job.onReading({ activity: "waiting for a member" }),
  };
  let note: string | undefined;
  try {
    await withLeasedMember(wanted, (member) => {
      note = join(leaseNotes(run.workspace.root), encodeURIComponent(member.lease));
      replaceFile(note, "", { durable: false });
      return promptMember(member, job);
    });
    return { exitCode: 0, timedOut: false, stderr: "" };
  } catch (error) {
    if (!(error instanceof SpecfloError) && !job.signal.aborted) throw error;
    const { code, message } = error as SpecfloError;
    return { exitCode: 1, timedOut: code === "agent-timeout", stderr: message };
  } finally {
    if (note) rmSync(note, { force: true });
  }
}

/** Ends the members of a run that was killed, which may still be at work. One out of reach expires by itself. */
export async function giveBackLeftLeases(root: string): Promise<void> {
  for (const { name } of listFolder(leaseNotes(root))) {
    await releaseLease(root, decodeURIComponent(name)).catch(() => undefined);
    rmSync(join(leaseNotes(root), name), { force: true });
  }
}
