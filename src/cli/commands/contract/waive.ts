import { Option } from "clipanion";
import { waiveRule } from "../../../core/contracts/edit/waive.ts";
import { requirePerson } from "../../../core/proof/approvals.ts";
import type { Report } from "../../command.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";

export default class ContractWaive extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Suspend a rule until a date, on the record",
    examples: [
      ["For one folder", `$0 contract waive AUTH-001 --reason "Rewrite under way" --expires 30d --scope "src/old/**"`],
    ],
  });

  rule = Option.String({ name: "RULE" });
  reason = Option.String("--reason", { required: true, description: "Why the rule does not hold for now" });
  expires = Option.String("--expires", { required: true, description: "The last day, as YYYY-MM-DD, or days, as 30d" });
  scope = Option.Array("--scope", { description: "Waive it only for this glob; repeatable" });
  issue = Option.String("--issue", { description: "The ticket that tracks the fix" });
  contract = Option.String("--contract", { description: "Which contract, where two use the ID" });

  report(): Report {
    requirePerson("a waiver", this.reason);
    const waived = waiveRule(this.workspace(), this);
    const where = waived.scope.length > 0 ? ` for ${waived.scope.join(", ")}` : "";
    return { json: waived, text: `Waived ${waived.rule}${where} until ${waived.expires}, in ${waived.file}.` };
  }
}
