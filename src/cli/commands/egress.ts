import { Option } from "clipanion";
import { parseEgress } from "../../core/pool/egress.ts";
import { changeProject } from "../../core/workflow/change.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class EgressPin extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Agents",
    description: "Pin the most open class of pool member that this project may use",
    examples: [["Keep its prompts on your own machines", "$0 egress local"]],
  });

  egress = Option.String();

  report(): Report {
    const egress = parseEgress(this.egress, "The class");
    const { draft, notes } = changeProject(this.target(), (draft) => draft.setProject({ egress }), { anyStatus: true });
    const { slug } = draft.project;
    return { json: { slug, egress }, text: `Pinned ${slug} to egress ${egress}.`, notes };
  }
}
