import type { AddedEntry } from "../../../core/projects/add-entries.ts";
import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import type { ProjectFiles } from "../../../core/projects/project-files.ts";
import { AddCommand } from "../../pipeline/add-command.ts";
import { livingFields } from "../../specs/requirement-shape.ts";

export default class RequirementAdd extends AddCommand {
  static override usage = AddCommand.Usage({
    category: "Write the artifacts",
    description: "Record a requirement in the spec",
    details: "It needs `--text` and `--acceptance`, or `--batch`.",
    examples: [
      [
        "Traced to a decision",
        '$0 requirement add --text "Exports have a header" --acceptance "Line 1 names the columns" --from D-01',
      ],
    ],
  });

  constructor() {
    super(ENTRY_KINDS.requirement);
  }

  protected shape({ id, values }: AddedEntry, files: ProjectFiles): object {
    const byId = files.derived("spec.md", "by id", () => new Map(files.requirements.map((item) => [item.id, item])));
    const added = byId.get(id);
    return {
      id,
      derives_from: values.from?.join(", ") || null,
      from: values.from ?? [],
      supersedes: values.supersedes?.[0] ?? null,
      checks: values.check ?? [],
      ...(added && livingFields(added)),
    };
  }
}
