import { Option } from "clipanion";
import { isTerminal, STDIN, STDOUT } from "../output.ts";
import { HarnessCommand } from "./installer-command.ts";

/** An installer that has questions for a person at a terminal. */
export abstract class AskingCommand extends HarnessCommand {
  noInput = Option.Boolean("--no-input", false, { description: "Ask nothing" });
  yes = Option.Boolean("-y,--yes", false, { description: "Ask nothing, and take each default" });

  /** Null when nobody is there to ask. */
  protected async questions(): Promise<typeof import("./questions.ts") | null> {
    const silent = this.noInput || this.yes || this.json || !isTerminal(STDIN) || !isTerminal(STDOUT);
    return silent ? null : import("./questions.ts");
  }
}
