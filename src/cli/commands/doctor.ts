import { VERSION } from "../../core/version.ts";
import { type Report, ReportCommand } from "../command.ts";
import { examine } from "../doctor/examine.ts";
import { countOf, presentFindings } from "../doctor/present.ts";

export default class Doctor extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Check the install and this repo, and say how to mend each finding",
    details: "It only reads, and uses no network. A fault makes it exit 1; a warning does not.",
    examples: [["Check everything", "$0 doctor"]],
  });

  async report(): Promise<Report> {
    const findings = await examine(this.context.cwd);
    const healthy = countOf(findings, "fault") === 0;
    return {
      json: { ok: healthy, version: VERSION, findings },
      text: () => presentFindings(findings),
      exitCode: healthy ? 0 : 1,
    };
  }
}
