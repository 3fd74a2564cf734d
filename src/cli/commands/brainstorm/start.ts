import { StartCommand } from "../../pipeline/start-command.ts";

export default class BrainstormStart extends StartCommand {
  static override usage = StartCommand.Usage({
    category: "Write the artifacts",
    description: "Create brainstorm.md, or say where it is",
    examples: [["Print its path", "$0 brainstorm start"]],
  });

  protected readonly artifact = "brainstorm";
}
