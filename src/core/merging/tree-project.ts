import { join, posix } from "node:path";
import { ProjectFiles } from "../projects/project-files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Tree } from "./layout.ts";

/** A project as it stands in a tree, which need not be on disk. */
export class TreeProject extends ProjectFiles {
  constructor(
    workspace: Workspace,
    private readonly scope: string,
    private readonly tree: Tree,
  ) {
    super(workspace, posix.basename(scope), join(workspace.root, scope));
  }

  override text(file: string): string | null {
    return this.tree.get(posix.join(this.scope, file)) ?? null;
  }

  override fileNames(): string[] {
    return [...this.tree.keys()].flatMap((path) => (posix.dirname(path) === this.scope ? posix.basename(path) : []));
  }
}
