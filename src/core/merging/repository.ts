// Starting git costs more than most of its answers, so one process reads every object and other calls run side by side.
import { askGit, GIT, GIT_TIME_LIMIT_MS, type GitOptions } from "../workspace/git.ts";
import { type GitObject, ObjectStream } from "./object-stream.ts";

/** Reads from git and changes nothing. Without git, or outside a repo, nothing is found. */
export class Repository implements Disposable {
  private readonly isInstalled = Bun.which("git") !== null;
  private objects: ObjectStream | undefined;

  constructor(readonly root: string) {}

  /** Git's output without its final line break, which is empty if git fails. */
  async ask(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await askGit(this.root, args, options)) ?? "";
  }

  /** The object that each revision names, if any. */
  async read(revisions: readonly string[]): Promise<(GitObject | undefined)[]> {
    if (revisions.length === 0 || !this.isInstalled) return revisions.map(() => undefined);
    this.objects ??= new ObjectStream(
      Bun.spawn([...GIT, "cat-file", "--batch"], {
        cwd: this.root,
        stdin: "pipe",
        stderr: "ignore",
        timeout: GIT_TIME_LIMIT_MS,
      }),
    );
    return this.objects.request(revisions);
  }

  async resolve(revisions: readonly string[]): Promise<(string | undefined)[]> {
    return (await this.read(revisions)).map((object) => object?.name);
  }

  [Symbol.dispose](): void {
    this.objects?.close();
  }
}
