import { resolve } from "node:path";
import { SpecfloError } from "../../errors.ts";
import { tryGit } from "../../workspace/git.ts";

/** The git repository around a folder. */
export interface Repository {
  readonly root: string;
  readonly top: string;
  /** From `top` to `root`: empty, or ending in a slash. */
  readonly prefix: string;
  /** The `.git` folder that all worktrees share. */
  readonly common: string;
  /** Where git looks for hooks, with `core.hooksPath` taken into account. */
  readonly hooks: string;
}

export function repositoryAt(root: string): Repository | null {
  const output = tryGit(root, "rev-parse --show-toplevel --show-prefix --git-common-dir --git-path hooks".split(" "));
  if (output === null) return null;
  const [top = "", prefix = "", common = "", hooks = ""] = output.split("\n");
  return { root, top: resolve(top), prefix, common: resolve(root, common), hooks: resolve(root, hooks) };
}

export function requireRepository(root: string): Repository {
  const repository = repositoryAt(root);
  if (!repository) throw new SpecfloError("git", `${root} is not in a git repository. Run \`git init\` first.`);
  return repository;
}
