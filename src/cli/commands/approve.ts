import { Option } from "clipanion";
import { approve } from "../../core/proof/approvals.ts";
import { labelled } from "../../core/workflow/brief.ts";
import { changeProject } from "../../core/workflow/change.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Approve extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Accept an entry, or test_command, as changed since approval. A person's call",
    examples: [["After a test was renamed", '$0 approve T-03 --reason "The test file was renamed"']],
  });

  id = Option.String();
  reason = Option.String("--reason", { required: true, description: "Why the change is right" });

  report(): Report {
    const { result } = changeProject(this.target(), (draft) => approve(draft, this.id, this.reason));
    const lines = [
      `Approved ${result.id}`,
      ...result.old.flatMap((check) => labelled("old", check)),
      ...(result.new.length > 0 ? result.new : ["(none)"]).flatMap((check) => labelled("new", check)),
    ];
    return { json: { ...result, reason: this.reason }, text: lines.join("\n") };
  }
}
