import { planHooks } from "../../../core/harnesses/hooks/plan.ts";
import type { Report } from "../../command.ts";
import { HookCommand } from "../../harnesses/hook-command.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class HookInstall extends HookCommand {
  static override usage = HookCommand.Usage({
    category: "Harnesses",
    description: "Wire the session-start hook, the contract checks or the git merge driver",
    details: "By default: the session-start hook, for Claude Code, in this repo. Existing hooks and settings stay.",
    examples: [
      ["Resume Codex sessions too", "$0 hook install --harness codex"],
      ["Merge artifacts entry by entry", "$0 hook install --git"],
      ["Check contracts after each edit and before each commit", "$0 hook install --contracts --git"],
    ],
  });

  report(): Report {
    const places = this.places();
    return carryOut(planHooks(this.choice(), places), places);
  }
}
