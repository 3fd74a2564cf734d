import { SpecfloError } from "../../core/errors.ts";
import { openProject, type Target } from "../../core/projects/catalog.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { ReportCommand } from "../command.ts";

/** A command about one project: the one named, the one that `--project` chose, or the active one. */
export abstract class ProjectCommand extends ReportCommand {
  protected target(name?: string): Target {
    return { workspace: this.workspace(), name: name ?? this.context.project };
  }

  protected project(): ProjectFiles {
    return openProject(this.target());
  }
}

/** For a positional word. A wrong one is a refusal, not a usage error. */
export function oneOf<Word extends string>(typed: string, words: readonly Word[]): Word {
  const word = words.find((known) => known === typed.toLowerCase().replace(/\.md$/, ""));
  if (!word) throw new SpecfloError("invalid-input", `Expected one of ${words.join(", ")}, not "${typed}".`);
  return word;
}
