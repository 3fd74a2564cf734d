import { Option } from "clipanion";
import { requireFieldSize } from "../../../core/documents/entry-edits.ts";
import { MAX_FIELD_BYTES } from "../../../core/documents/limits.ts";
import { usageError } from "../../../core/errors.ts";
import { ARTIFACT_NAMES } from "../../../core/projects/artifacts.ts";
import { setProse } from "../../../core/projects/prose.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import { readInput } from "../../../core/workspace/files.ts";
import type { Report } from "../../command.ts";
import { oneOf, ProjectCommand } from "../../pipeline/project-command.ts";

export default class SectionSet extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Write the artifacts",
    description: "Replace a prose section of an artifact",
    examples: [["Say what is left out", '$0 section set spec "Out of scope" --text "- Excel files"']],
  });

  artifact = Option.String();
  section = Option.String();
  text = Option.String("--text", { description: "The new text" });
  file = Option.String("--file", { description: "A file that holds it; - reads stdin" });
  stdin = Option.Boolean("--stdin", false, { description: "Read it from stdin" });

  async report(): Promise<Report> {
    if ([this.text !== undefined, this.file !== undefined, this.stdin].filter(Boolean).length !== 1) {
      throw usageError("Give exactly one of --text, --file and --stdin.");
    }
    const artifact = oneOf(this.artifact, ARTIFACT_NAMES);
    const text = requireFieldSize("The text", this.text ?? (await readInput(this.file ?? "-", MAX_FIELD_BYTES)));
    const { result: section } = changeProject(this.target(), (draft) => setProse(draft, artifact, this.section, text));
    return { json: { artifact, section }, text: `Set "${section}" in ${artifact}.md` };
  }
}
