import { planHookRemoval } from "../../../core/harnesses/hooks/plan.ts";
import type { Report } from "../../command.ts";
import { HookCommand } from "../../harnesses/hook-command.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class HookUninstall extends HookCommand {
  static override usage = HookCommand.Usage({
    category: "Harnesses",
    description: "Remove specflo's hooks and merge driver, and nothing else",
    details: "With no flag it removes all of them from this repo.",
    examples: [["Only Codex's", "$0 hook uninstall --harness codex"]],
  });

  report(): Report {
    const places = this.places();
    return carryOut(planHookRemoval(this.choice(), places), places);
  }
}
