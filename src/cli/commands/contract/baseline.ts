import { takeBaseline } from "../../../core/contracts/edit/take-baseline.ts";
import { violationLine } from "../../../core/contracts/finding-lines.ts";
import { requirePerson } from "../../../core/proof/approvals.ts";
import type { Report } from "../../command.ts";
import { violationJson } from "../../contracts/check-formats.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";
import { counted } from "../../counted.ts";

export default class ContractBaseline extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Excuse today's violations, so that only new ones fail; run again to drop those fixed",
    examples: [["Adopt contracts in an old codebase", "$0 contract baseline"]],
  });

  async report(): Promise<Report> {
    requirePerson("a baseline", "It excuses violations");
    const { refused, file, count, added, removed } = await takeBaseline(this.workspace());
    const ok = refused.length === 0;
    const advice = `A baseline only shrinks. Fix or waive the ${counted(refused.length, "new violation")} above.`;
    return {
      json: { ok, file, counts: { held: count, added, removed }, refused: refused.map(violationJson) },
      text: `${file} holds ${counted(count, "violation")}: ${added} added, ${removed} removed.`,
      problems: ok ? [] : [...refused.map(violationLine), advice],
      exitCode: ok ? 0 : 1,
    };
  }
}
