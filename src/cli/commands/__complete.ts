import { Option } from "clipanion";
import * as t from "typanion";
import { SpecfloCommand } from "../command.ts";
import { SHELLS } from "../completion/scripts.ts";
import { print, STDOUT } from "../output.ts";

/** Called by the completion scripts, with the words after `specflo` up to the cursor. */
export default class Complete extends SpecfloCommand {
  shell = Option.String({ validator: t.isEnum(SHELLS) });
  words = Option.Rest();

  async execute(): Promise<void> {
    const { completionLines } = await import("../completion/lines.ts");
    print(STDOUT, (await completionLines(this.shell, this.words)).join("\n"));
  }
}
