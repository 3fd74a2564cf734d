import { SpecfloError } from "../errors.ts";
import { runGit, tryGit } from "./git.ts";

/** The content of many blobs, by the names given, in one call to git. */
export function readGitBlobs(cwd: string, names: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (names.length === 0) return blobs;
  const { stdout, stderr } = runGit(cwd, ["cat-file", "--batch"], { stdin: `${names.join("\n")}\n` });
  let at = 0;
  for (const name of names) {
    const start = stdout.indexOf(10, at) + 1;
    const end = start + Number(/^\w+ blob (\d+)/.exec(stdout.toString("latin1", at, start))?.[1]);
    if (!(end < stdout.length)) throw new SpecfloError("git", `git cannot read the object ${name}. ${stderr}`);
    blobs.set(name, stdout.subarray(start, end));
    at = end + 1;
  }
  return blobs;
}

/** The object that each revision names, if any. */
export function resolveRevisions(cwd: string, revisions: readonly string[]): (string | undefined)[] {
  const output = tryGit(cwd, ["cat-file", "--batch-check=%(objectname)"], { stdin: `${revisions.join("\n")}\n` });
  const lines = output?.split("\n") ?? [];
  return revisions.map((_, index) => /^[0-9a-f]+$/.exec(lines[index] ?? "")?.[0]);
}
