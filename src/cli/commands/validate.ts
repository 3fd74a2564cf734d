import { Option } from "clipanion";
import { staleLinkIssues } from "../../core/merging/stale-links.ts";
import { PHASES } from "../../core/projects/project.ts";
import { validate } from "../../core/projects/validate.ts";
import type { Report } from "../command.ts";
import { oneOf, ProjectCommand } from "../pipeline/project-command.ts";

export default class Validate extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Write the artifacts",
    description: "Say whether a phase's gate would pass; it runs nothing",
    details: "With no phase, it judges the current one.",
    examples: [["Before advancing", "$0 validate plan"]],
  });

  phase = Option.String({ required: false });

  async report(): Promise<Report> {
    const files = this.project();
    const phase = this.phase === undefined ? files.project.phase : oneOf(this.phase, PHASES);
    const { issues: own, warnings, notes } = validate(files, phase);
    const issues = [...(await staleLinkIssues(files)), ...own];
    const ready = issues.length === 0;
    const remarks = [...warnings.map((warning) => `warning: ${warning}`), ...notes.map((note) => `note: ${note}`)];
    return {
      json: {
        ready,
        issues,
        ...(phase === "plan" ? { warnings } : {}),
        ...(phase === "plan" || phase === "execute" ? { notes } : {}),
      },
      text: ready ? `${phase}: ready` : "",
      problems: [
        ...(ready ? [] : [`${phase}: not ready`]),
        ...issues.map((issue) => `- ${issue}`),
        ...(phase === "execute" ? [] : remarks),
      ],
      exitCode: ready ? 0 : 1,
    };
  }
}
