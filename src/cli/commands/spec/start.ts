import { StartCommand } from "../../pipeline/start-command.ts";

export default class SpecStart extends StartCommand {
  static override usage = StartCommand.Usage({
    category: "Write the artifacts",
    description: "Create spec.md, or say where it is",
    examples: [["Print its path", "$0 spec start"]],
  });

  protected readonly artifact = "spec";
}
