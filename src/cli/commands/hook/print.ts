import { Option } from "clipanion";
import { hookFile } from "../../../core/harnesses/hooks/harness-hooks.ts";
import { planHooks } from "../../../core/harnesses/hooks/plan.ts";
import { EDITED, RESEED, settingsOf } from "../../../core/harnesses/hooks/wiring.ts";
import { placesAt } from "../../../core/harnesses/places.ts";
import { harnessNamed } from "../../../core/harnesses/targets.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class HookPrint extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Harnesses",
    description: "Print the hook wiring as a JSON fragment",
    examples: [["See what hook install adds", "$0 hook print"]],
  });

  harness = Option.String("--harness", "claude-code", { description: "Whose settings (default: claude-code)" });
  contracts = Option.Boolean("--contracts", false, { description: "The contract check after each edit" });
  install = Option.Boolean("--install", false, { description: "Deprecated: the same as hook install" });

  report(): Report {
    const { contracts } = this;
    const [harness, places] = [harnessNamed(this.harness), placesAt(this.context.cwd)];
    if (this.install) {
      const report = carryOut(planHooks({ harnesses: [harness.name], scope: "project", contracts }, places), places);
      return { ...report, notes: [...(report.notes ?? []), "--install is deprecated. Use `specflo hook install`."] };
    }
    const file = shortPath(hookFile({ harness, scope: "project" }, places), places);
    const json = settingsOf([contracts ? EDITED : RESEED]);
    const fragment = `This is a fragment of ${file}, not the whole file. \`specflo hook install\` merges it in safely.`;
    return { json, text: JSON.stringify(json, null, 2), notes: [fragment].concat(harness.hooks?.consent ?? []) };
  }
}
