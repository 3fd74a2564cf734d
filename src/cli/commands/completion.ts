import { Option } from "clipanion";
import * as t from "typanion";
import { SpecfloCommand } from "../command.ts";
import { SCRIPTS, SHELLS } from "../completion/scripts.ts";
import { print, STDOUT } from "../output.ts";

export default class Completion extends SpecfloCommand {
  static override usage = SpecfloCommand.Usage({
    category: "Set up",
    description: "Print the completion script for bash, zsh or fish",
    details: "It completes commands, options, project slugs and entry IDs, and stays right after an update.",
    examples: [
      ["For bash", "$0 completion bash > ~/.local/share/bash-completion/completions/specflo"],
      ["For zsh, with ~/.zfunc in fpath", "$0 completion zsh > ~/.zfunc/_specflo"],
      ["For fish", "$0 completion fish > ~/.config/fish/completions/specflo.fish"],
    ],
  });

  shell = Option.String({ validator: t.isEnum(SHELLS) });

  async execute(): Promise<void> {
    print(STDOUT, SCRIPTS[this.shell]);
  }
}
