import { StartCommand } from "../../pipeline/start-command.ts";

export default class PlanStart extends StartCommand {
  static override usage = StartCommand.Usage({
    category: "Write the artifacts",
    description: "Create plan.md, or say where it is",
    examples: [["Print its path", "$0 plan start"]],
  });

  protected readonly artifact = "plan";
}
