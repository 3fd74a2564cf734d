import { Option } from "clipanion";
import { summarizeIds } from "../../../core/documents/ids.ts";
import { rewire } from "../../../core/projects/rewire.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class TaskRewire extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Point every task that depends on one task at another",
    examples: [["After superseding", "$0 task rewire --from T-02 --to T-06"]],
  });

  from = Option.String("--from", { required: true, description: "The task that they depend on now" });
  to = Option.String("--to", { required: true, description: "The task that they are to depend on" });

  report(): Report {
    const { result } = changeProject(this.target(), (draft) => rewire(draft, this.from, this.to));
    return {
      json: result,
      text: `Rewired ${result.from} -> ${result.to}: ${summarizeIds(result.rewired) || "no task depended on it"}`,
    };
  }
}
