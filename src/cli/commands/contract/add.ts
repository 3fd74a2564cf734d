import { Option } from "clipanion";
import { addRule } from "../../../core/contracts/edit/add-rule.ts";
import type { Report } from "../../command.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";

export default class ContractAdd extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Add one rule, after trying it on its examples",
    examples: [
      [
        "Keep tokens out of localStorage",
        `$0 contract add AUTH-001 --title "No localStorage" --scope "src/**" --forbid "/localStorage/" --violation "localStorage.token"`,
      ],
    ],
  });

  id = Option.String({ name: "RULE" });
  title = Option.String("--title", { description: "What the rule asks, in a line" });
  message = Option.String("--message", { description: "What a violation says (default: the title)" });
  scope = Option.Array("--scope", {
    required: true,
    description: "A glob from the root, or one to exclude after !; repeatable",
  });
  forbid = Option.Array("--forbid", [], { description: "A /regex/flags that must not match; repeatable" });
  require = Option.Array("--require", [], { description: "A /regex/flags that must match; repeatable" });
  violation = Option.Array("--violation", [], { description: "Code that breaks it; repeatable" });
  compliant = Option.Array("--compliant", [], { description: "Code that keeps it; repeatable" });
  everyFile = Option.Boolean("--every-file", false, { description: "Each file in scope needs the required patterns" });
  ignoreComments = Option.Boolean("--ignore-comments", false, { description: "Match code only" });
  optionalScope = Option.Boolean("--optional-scope", false, { description: "The scope may match no file" });
  contract = Option.String("--contract", { description: "The contract to add to (default: the ID's prefix)" });
  replace = Option.Boolean("--replace", false, { description: "Rewrite the whole rule that has this ID" });

  report(): Report {
    const { id, contract, violating, compliant } = addRule(this.workspace(), this);
    const tried = violating.length + compliant.length;
    return {
      json: { id, file: contract, example_count: tried },
      text: `${this.replace ? `Replaced ${id} in` : `Added ${id} to`} ${contract}.\nNext: Run \`specflo contract check\`.`,
      notes: violating.length === 0 ? ["with no --violation example, nothing shows that this rule can fail."] : [],
    };
  }
}
