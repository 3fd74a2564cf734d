import * as t from "typanion";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { SpecfloError } from "../../errors.ts";
import { runChild } from "../../workspace/child-process.ts";
import { readInput } from "../../workspace/files.ts";

const GH_TIME_LIMIT_MS = 30_000;

/** The text of a GitHub issue, given by number, or of a file. */
export async function readTicket(cwd: string, name: string, repo?: string): Promise<string> {
  const number = /^#?(\d+)$/.exec(name)?.[1];
  return number === undefined ? readInput(name, MAX_SETTINGS_BYTES) : readIssue(cwd, number, repo);
}

async function readIssue(cwd: string, number: string, repo?: string): Promise<string> {
  if (!Bun.which("gh")) {
    throw new SpecfloError("no-gh", "Issues are read through gh, which is not on PATH. Install it, or name a file.");
  }
  const [out, err]: [Uint8Array[], Uint8Array[]] = [[], []];
  const argv = ["gh", "issue", "view", number, "--json", "title,body", ...(repo ? [`--repo=${repo}`] : [])];
  const { exitCode, timedOut } = await runChild(argv, {
    cwd,
    timeoutMs: GH_TIME_LIMIT_MS,
    stdout: (chunk) => out.push(chunk),
    stderr: (chunk) => err.push(chunk),
  });
  const failure = (cause: string): Error => new SpecfloError("gh", `gh could not read issue ${number}: ${cause}`);
  if (exitCode !== 0) throw failure(timedOut ? "it did not answer in time." : Buffer.concat(err).toString().trim());
  const isIssue = t.isPartial({ title: t.isOptional(t.isString()), body: t.isNullable(t.isString()) });
  try {
    const { title = "", body } = t.as(JSON.parse(Buffer.concat(out).toString()), isIssue, { throw: true });
    return `${title}\n\n${body ?? ""}`;
  } catch {
    throw failure("its answer was not an issue.");
  }
}
