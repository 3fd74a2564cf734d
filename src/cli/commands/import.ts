import { resolve } from "node:path";
import { Option } from "clipanion";
import { usageError } from "../../core/errors.ts";
import { detect, FORMATS } from "../../core/specs/import/detect.ts";
import { importAll } from "../../core/workflow/import.ts";
import { type Report, ReportCommand } from "../command.ts";
import { dryRunOption } from "../dry-run-option.ts";
import { importJson } from "../specs/import-json.ts";
import { importText } from "../specs/import-text.ts";

export default class Import extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Living specs",
    description: "Bring in the files of OpenSpec, spec-kit, Kiro or Spekk",
    details: `The format is one of ${FORMATS.join(", ")}, and is found if left out. The source is only read, nothing is run, and a second import adds only what is new.`,
    examples: [
      ["See what this repo holds", "$0 import --dry-run"],
      ["From another folder", "$0 import kiro ../old-app"],
    ],
  });

  first = Option.String({ name: "format", required: false });
  second = Option.String({ name: "path", required: false });
  dryRun = dryRunOption();

  report(): Report {
    const format = FORMATS.find((known) => known === this.first?.toLowerCase().replace("-", "")) ?? null;
    if (format === null && this.second !== undefined) throw usageError(`The format is one of ${FORMATS.join(", ")}.`);
    const path = format === null ? this.first : this.second;
    const { root } = this.workspace();
    const detected = detect(path === undefined ? root : resolve(this.context.cwd, path), format);
    const { notes, ...report } = importAll(root, detected, this.dryRun);
    return {
      json: { ...importJson(report), dry_run: this.dryRun },
      text: () => importText(report, this.dryRun),
      problems: report.failed.length > 0 ? report.failed.map((cause) => `Not imported: ${cause}`) : undefined,
      notes,
      exitCode: report.failed.length > 0 ? 1 : 0,
    };
  }
}
