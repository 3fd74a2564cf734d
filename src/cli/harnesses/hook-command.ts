import { Option } from "clipanion";
import type { HookChoice } from "../../core/harnesses/hooks/plan.ts";
import { HarnessCommand } from "./installer-command.ts";

export abstract class HookCommand extends HarnessCommand {
  git = Option.Boolean("--git", false, { description: "The merge driver; with --contracts, the pre-commit check too" });
  contracts = Option.Boolean("--contracts", false, { description: "The contract check after each edit" });
  commitMsg = Option.Boolean("--commit-msg", false, { description: "The git hook that wants a task or issue named" });

  protected choice(): HookChoice {
    const { harnesses, git, contracts, commitMsg } = this;
    return { harnesses, git, contracts, commitMsg, scope: this.scopeOr("project") };
  }
}
