import { join } from "node:path";
import type { ArtifactName } from "../../core/projects/artifacts.ts";
import { changeProject } from "../../core/workflow/change.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "./project-command.ts";

export abstract class StartCommand extends ProjectCommand {
  protected abstract readonly artifact: ArtifactName;

  report(): Report {
    const file = `${this.artifact}.md`;
    const files = this.project();
    // Locating an artifact changes nothing, so it works on a shelved or complete project too.
    const created =
      files.text(file) === null && changeProject(this.target(), (draft) => draft.ensureArtifact(this.artifact)).result;
    return {
      json: { path: join(files.dir, file), created },
      text: `${created ? "Created" : "Found"} ${files.label(file)}`,
    };
  }
}
