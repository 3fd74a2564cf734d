import { Option } from "clipanion";
import { SpecfloError } from "../../core/errors.ts";
import { roleNamed } from "../../core/harnesses/roles/names.ts";
import { confirmModels } from "../../core/runner/confirm-models.ts";
import { launch, planLaunch } from "../../core/runner/launch.ts";
import { describeChoice } from "../../core/runner/routing.ts";
import { Stop } from "../../core/runner/stop.ts";
import { SpecfloCommand } from "../command.ts";
import { print, STDERR } from "../output.ts";
import { HARNESS_HELP, namedHarness } from "../runner/harness-option.ts";
import { terminalQuestion } from "../runner/question.ts";

export default class LaunchCommand extends SpecfloCommand {
  static override usage = SpecfloCommand.Usage({
    category: "Harnesses",
    description: "Open your harness in a role, with one of its skills and a file to work from",
    examples: [["Turn a meeting into decisions", "$0 launch coach meeting notes.txt"]],
  });

  role = Option.String();
  skill = Option.String({ required: false });
  file = Option.String({ required: false });
  harness = Option.String("--harness", { description: HARNESS_HELP });
  confirmModels = Option.Boolean("--confirm-models", false, { description: "Accept the routing's choices of model" });

  async execute(): Promise<number> {
    const [workspace, role] = [this.workspaceIfAny(), roleNamed(this.role)];
    const words = [this.skill, this.file].filter((word) => word !== undefined);
    const plan = planLaunch(workspace, role, words, namedHarness(this.harness));
    print(STDERR, `${role}  ${describeChoice(plan.choice)}`);
    if (workspace && plan.configured) {
      const consent = { confirmModels: this.confirmModels, ask: terminalQuestion() };
      await confirmModels(workspace.root, role, plan.choice, consent).catch((error: unknown) => {
        throw error instanceof Stop ? new SpecfloError("needs-person", error.message) : error;
      });
    }
    return launch(plan, role, this.context.project);
  }
}
