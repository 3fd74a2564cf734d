import { Option } from "clipanion";
import { requireSoundLinks } from "../../../core/merging/stale-links.ts";
import { findActiveTask } from "../../../core/projects/lookup.ts";
import { isChanged } from "../../../core/proof/approval-marks.ts";
import { finishTask } from "../../../core/workflow/finish-task.ts";
import { checkShape } from "../../../core/workflow/shapes.ts";
import type { Report } from "../../command.ts";
import { completionLines, handOver } from "../../pipeline/hand-over.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";
import { checkOptions } from "../../proof/check-options.ts";
import { failureLines, resultLine } from "../../proof/check-text.ts";

export default class TaskDone extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Run a task's checks, and mark it done if they pass",
    details: "A task with no check of its own is held to `test_command`. On failure the task stays in progress.",
    examples: [["The one task in progress", "$0 task done"]],
  });

  id = Option.String({ required: false });
  by = Option.String("--as", { description: "Who is finishing it; with no ID, the task that they claimed" });
  waive = Option.String("--waive", { description: "Close it unchecked, for this reason. A person's call" });

  async report(): Promise<Report> {
    const target = this.target();
    // The last task of a quick fix completes it, so this is its only gate.
    const opened = this.project();
    if (opened.project.quick) await requireSoundLinks(opened);
    const options = {
      ...checkOptions(this.context, target.workspace.root),
      id: this.id,
      by: this.by,
      waive: this.waive,
    };
    const { id, proof, refusal, results, files, completion } = await finishTask(target, options);
    const all = [...results, ...(completion?.results ?? [])];
    const json = {
      id,
      progress: proof ? "done" : "in_progress",
      blocked: null,
      proof,
      checks: all.map((check) => checkShape(check, target.workspace)),
    };
    if (refusal)
      return {
        json: { ...json, issues: [refusal] },
        text: "",
        problems: [
          ...failureLines(results, target.workspace, this.context),
          ...(options.cwd === files.workspace.root ? [] : [`Checks ran in ${options.cwd}.`]),
          refusal,
        ],
        exitCode: 1,
      };

    const lines = [`${id} -> done (${proof})`, ...all.filter(({ passed }) => passed).map(resultLine)];
    const next = handOver(files);
    if (completion?.outcome === "refused") {
      const { issues } = completion;
      const problems = [
        "The project is not complete. Mend this, then run `specflo advance`:",
        ...issues.map((issue) => `- ${issue}`),
        ...failureLines(all, target.workspace, this.context),
      ];
      return { json: { ...json, ...next, complete: false, issues }, text: lines.join("\n"), problems, exitCode: 1 };
    }
    return {
      json: { ...json, ...next, ...(completion ? { complete: true } : {}) },
      text: [...lines, ...(completion ? completionLines(completion) : []), `Next: ${next.next_step}`].join("\n"),
      notes:
        completion?.notes ?? (isChanged(findActiveTask(files, id)) ? [`${id} has changed since it was approved.`] : []),
    };
  }
}
