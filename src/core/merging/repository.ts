// Starting git costs more than most of its answers, so one process reads every object and other calls run side by side.
import type { Subprocess } from "bun";
import { SpecfloError } from "../errors.ts";
import { GIT, GIT_TIME_LIMIT_MS, type GitOptions } from "../workspace/git.ts";
import { type GitObject, ObjectStream } from "./object-stream.ts";

/** Reads from git and changes nothing. Without git, or outside a repo, nothing is found. */
export class Repository implements Disposable {
  private readonly isInstalled = Bun.which("git") !== null;
  private objects: ObjectStream | undefined;

  constructor(readonly root: string) {}

  /** Git's output without its final line break, which is empty if git fails. */
  async ask(args: readonly string[], { stdin, env }: GitOptions = {}): Promise<string> {
    if (!this.isInstalled) return "";
    const git = this.start(args, stdin === undefined ? "ignore" : Buffer.from(stdin), env);
    const output = await new Response(git.stdout).text();
    await git.exited;
    // Ctrl-C reaches git too, and that must not read as git answering "no".
    if (git.signalCode === "SIGINT") throw new SpecfloError("git", "git was interrupted.");
    return git.exitCode === 0 ? output.replace(/\n$/, "") : "";
  }

  /** The object that each revision names, if any. */
  async read(revisions: readonly string[]): Promise<(GitObject | undefined)[]> {
    if (revisions.length === 0 || !this.isInstalled) return revisions.map(() => undefined);
    this.objects ??= new ObjectStream(this.start(["cat-file", "--batch"], "pipe"));
    return this.objects.request(revisions);
  }

  async resolve(revisions: readonly string[]): Promise<(string | undefined)[]> {
    return (await this.read(revisions)).map((object) => object?.name);
  }

  [Symbol.dispose](): void {
    this.objects?.close();
  }

  private start<Input extends "pipe" | "ignore" | Buffer>(
    args: readonly string[],
    stdin: Input,
    env?: GitOptions["env"],
  ): Subprocess<Input, "pipe", "ignore"> {
    return Bun.spawn([...GIT, ...args], {
      cwd: this.root,
      env: { ...process.env, ...env },
      stdin,
      stdout: "pipe",
      stderr: "ignore",
      timeout: GIT_TIME_LIMIT_MS,
    });
  }
}
