import { join } from "node:path";
import { Option } from "clipanion";
import { ARTIFACT_NAMES } from "../../../core/projects/artifacts.ts";
import { proseOf, resolveHeading } from "../../../core/projects/prose.ts";
import type { Report } from "../../command.ts";
import { oneOf, ProjectCommand } from "../../pipeline/project-command.ts";

export default class DocShow extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Write the artifacts",
    description: "Print an artifact, or one section of it",
    details:
      "The artifact is `brainstorm`, `spec`, `plan`, or any other markdown file of the project, such as `review-1`.",
    examples: [["One section", '$0 doc show spec "Out of scope"']],
  });

  artifact = Option.String();
  section = Option.String({ required: false });

  report(): Report {
    const files = this.project();
    if (this.section !== undefined) {
      const name = oneOf(this.artifact, ARTIFACT_NAMES);
      const document = files.requireDocument(name);
      const section = resolveHeading(document, name, this.section);
      const text = proseOf(document, section) ?? "";
      return { json: { artifact: name, path: join(files.dir, `${name}.md`), section, text }, text };
    }
    const present = files.fileNames().flatMap((file) => (file.endsWith(".md") ? file.slice(0, -".md".length) : []));
    const artifact = oneOf(this.artifact, present.sort());
    const text = files.text(`${artifact}.md`) ?? "";
    return { json: { artifact, path: join(files.dir, `${artifact}.md`), text }, text };
  }
}
