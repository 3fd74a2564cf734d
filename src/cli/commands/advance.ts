import { Option } from "clipanion";
import { requireSoundLinks } from "../../core/merging/stale-links.ts";
import { advance } from "../../core/workflow/advance.ts";
import { checkShape } from "../../core/workflow/shapes.ts";
import type { Report } from "../command.ts";
import { completionLines, handOver } from "../pipeline/hand-over.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";
import { checkOptions, jobsOption } from "../proof/check-options.ts";
import { failureLines, resultLine } from "../proof/check-text.ts";

export default class Advance extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Pass the gate into the next phase; from execute, run every check and complete",
    examples: [["Move on", "$0 advance"]],
  });

  waive = Option.String("--waive", { description: "Complete without test_command, for this reason. A person's call" });
  jobs = jobsOption();

  async report(): Promise<Report> {
    const target = this.target();
    await requireSoundLinks(this.project());
    const result = await advance(target, {
      ...checkOptions(this.context, target.workspace.root),
      jobs: this.jobs,
      waive: this.waive,
    });
    const { outcome, from, to, issues, results, waived, files, notes } = result;
    const checks =
      from === "execute" ? { checks: results.map((check) => checkShape(check, target.workspace)), waived } : {};
    if (outcome === "already-complete")
      return { json: { advanced: false, from, to, complete: true }, text: `${files.slug} is already complete.` };
    if (outcome === "refused") {
      const problems = [
        `Cannot leave the ${from} phase:`,
        ...issues.map((issue) => `- ${issue}`),
        ...failureLines(results, target.workspace, this.context),
      ];
      return { json: { advanced: false, from, to, issues, ...checks }, text: "", problems, exitCode: 1 };
    }
    const next = handOver(files);
    const lines =
      outcome === "moved"
        ? [`Advanced ${from} -> ${to}.`]
        : [...results.slice(0, 20).map(resultLine), ...completionLines(result)];
    return {
      json: { advanced: true, from, to, ...(outcome === "completed" ? { complete: true } : {}), ...next, ...checks },
      text: [...lines, `Next: ${next.next_step}`].join("\n"),
      notes,
    };
  }
}
