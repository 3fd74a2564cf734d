import { Option } from "clipanion";
import { firstLine } from "../../core/documents/values.ts";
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
    examples: [["In CI", "$0 verify --jobs 4 --junit report.xml"]],
  });

  ids = Option.Rest({ name: "id" });
  jobs = jobsOption();
  junit = Option.String("--junit", { description: "Also write the results to this JUnit XML file" });

  async report(): Promise<Report> {
    const target = this.target();
    const { ok, results, waived } = await verify(target, this.ids, {
      ...checkOptions(this.context, target.workspace.root),
      jobs: this.jobs,
    });
    if (this.junit) replaceFile(this.junit, junitReport(results, waived));
    const passed = results.filter((result) => result.passed);
    const lines = [
      ...passed.map(resultLine),
      ...failureLines(results),
      ...waived.map(({ id, reason }) => `skip  ${id}  waived: ${firstLine(reason)}`),
      results.length > 0 ? `${passed.length} of ${results.length} checks passed.` : "There was no check to run.",
    ];
    return { json: { ok, checks: results.map(checkShape), waived }, text: lines.join("\n"), exitCode: ok ? 0 : 1 };
  }
}
