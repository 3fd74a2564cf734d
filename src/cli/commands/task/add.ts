import type { AddedEntry } from "../../../core/projects/add-entries.ts";
import { dependentsOf } from "../../../core/projects/dependencies.ts";
import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import type { ProjectFiles } from "../../../core/projects/project-files.ts";
import { AddCommand } from "../../pipeline/add-command.ts";

export default class TaskAdd extends AddCommand {
  static override usage = AddCommand.Usage({
    category: "Write the artifacts",
    description: "Add a task to the plan",
    details:
      "It needs `--text`, `--acceptance`, `--from`, and `--check` or `--verify`; or `--batch`. In a batch, an item may have a `key` that others name in `depends-on`, in any order.",
    examples: [
      [
        "With the check that proves it",
        '$0 task add --text "Write the encoder" --acceptance "Quotes survive" --check "npm test -- csv" --from REQ-01',
      ],
    ],
  });

  constructor() {
    super(ENTRY_KINDS.task);
  }

  protected shape({ id, values }: AddedEntry, files: ProjectFiles): object {
    const supersedes = values.supersedes?.[0] ?? null;
    return {
      id,
      implements: values.from ?? [],
      depends_on: values["depends-on"] ?? [],
      supersedes,
      milestone: values.milestone?.[0] ?? null,
      dependents: supersedes ? dependentsOf(files.requirePlan(), supersedes).map((task) => task.id) : [],
      checks: values.check ?? [],
    };
  }

  protected override advice(added: readonly AddedEntry[], files: ProjectFiles): string[] {
    return added.flatMap(({ id, values }) =>
      (values.supersedes ?? [])
        .filter((old) => dependentsOf(files.requirePlan(), old).length > 0)
        .map((old) => `Tasks still depend on ${old}. Repoint them: specflo task rewire --from ${old} --to ${id}`),
    );
  }
}
