import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import type { Document } from "../../core/documents/document.ts";
import { attempt, SpecfloError, unreadable } from "../../core/errors.ts";
import type { ArtifactName } from "../../core/projects/artifacts.ts";
import { ProjectFiles } from "../../core/projects/project-files.ts";
import { linkTarget } from "../../core/workspace/replace-file.ts";

/** A checkout may be a stranger's, and a link in it must not put a private file on the page or in an export. */
function refuseStrayLink(root: string, path: string, label: string): void {
  const target = linkTarget(path);
  if (target === path || (target.endsWith(".md") && target.startsWith(realpathSync(root) + sep))) return;
  throw unreadable(label, null, "it is a link to something other than markdown in this repo, so it is not shown.");
}

/** A project in which an artifact that cannot be read counts as absent, so that the others still stand. */
export class ShownFiles extends ProjectFiles {
  readonly faults = new Map<string, string>();

  override text(file: string): string | null {
    refuseStrayLink(this.workspace.root, join(this.dir, file), this.label(file));
    return super.text(file);
  }

  override document(name: ArtifactName): Document | null {
    return this.faults.has(name) ? null : this.tolerating(name, () => super.document(name));
  }

  /** Null if it fails, with the error kept under `name`. */
  tolerating<Value>(name: string, read: () => Value): Value | null {
    const value = attempt(read);
    if (!(value instanceof SpecfloError)) return value;
    this.faults.set(name, value.message);
    return null;
  }
}
