import { Option } from "clipanion";
import { summarizeIds } from "../../core/documents/ids.ts";
import { firstLine } from "../../core/documents/values.ts";
import { usageError } from "../../core/errors.ts";
import { checkShape } from "../../core/workflow/shapes.ts";
import { verify } from "../../core/workflow/verify.ts";
import { replaceFile } from "../../core/workspace/replace-file.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";
import { checkOptions, jobsOption } from "../proof/check-options.ts";
import { failureLines, resultLine } from "../proof/check-text.ts";
import { junitReport } from "../proof/junit.ts";

export default class Verify extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Run checks again: those of the entries named, or all that should hold by now",
    examples: [
      ["In CI", "$0 verify --all --jobs 4 --junit report.xml"],
      ["Only what a branch touched", "$0 verify --changed main"],
    ],
  });

  ids = Option.Rest({ name: "id" });
  all = Option.Boolean("--all", false, {
    description: "Every living check, every project's finished work, the contracts and test_command",
  });
  changed = Option.String("--changed", {
    description: "As --all, less what names files that are unchanged since this git ref",
  });
  record = Option.Boolean("--record", false, {
    description: "Write the proof of each living requirement that passes; with no ID, as --all",
  });
  jobs = jobsOption();
  junit = Option.String("--junit", { description: "Also write the results to this JUnit XML file" });

  async report(): Promise<Report> {
    const target = this.target();
    const { ids, jobs, changed, record } = this;
    const wholeRepo = this.all || changed !== undefined;
    if (wholeRepo && ids.length > 0) throw usageError("--all and --changed take no ID. Leave out one or the other.");
    const options = { ...checkOptions(this.context, target.workspace.root), jobs, changed, record };
    const { ok, results, waived, skipped, recorded } =
      wholeRepo || (record && ids.length === 0)
        ? await (await import("../../core/workflow/verify-living.ts")).verifyAll(target.workspace, options)
        : await verify(target, ids, options);
    if (this.junit) replaceFile(this.junit, junitReport(results, waived));
    const passed = results.filter((result) => result.passed);
    const lines = [
      ...passed.map(resultLine),
      ...failureLines(results, target.workspace, this.context),
      ...waived.map(({ id, reason }) => `skip  ${id}  waived: ${firstLine(reason)}`),
      ...(skipped > 0 ? [`skip  ${skipped} whose files have not changed since ${changed}`] : []),
      ...(recorded.length > 0 ? [`Recorded the proof of ${summarizeIds(recorded)}.`] : []),
      results.length > 0 ? `${passed.length} of ${results.length} checks passed.` : "There was no check to run.",
    ];
    return {
      json: {
        ok,
        checks: results.map((check) => checkShape(check, target.workspace)),
        waived,
        skipped_count: skipped,
        recorded,
      },
      text: lines.join("\n"),
      exitCode: ok ? 0 : 1,
    };
  }
}
