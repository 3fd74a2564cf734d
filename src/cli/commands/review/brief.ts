import { customInstructions } from "../../../core/harnesses/roles/layers.ts";
import { reviewBriefOf } from "../../../core/workflow/review-brief.ts";
import { reviewBriefText } from "../../../core/workflow/review-brief-text.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";
import { subjectOption } from "../../pipeline/review-option.ts";
import { codeFolder } from "../../proof/check-options.ts";

export default class ReviewBrief extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Print all that a reviewer in a fresh context needs",
    examples: [["For the final review", "$0 review brief"]],
  });

  of = subjectOption();

  report(): Report {
    const files = this.project();
    const brief = reviewBriefOf(files, this.of, codeFolder(this.context, files.workspace.root));
    const instructions = customInstructions(files.workspace.root, this.of === "code" ? "reviewer" : "adversary");
    if (!instructions) return { json: brief, text: () => reviewBriefText(brief) };
    return { json: { ...brief, instructions }, text: () => `${reviewBriefText(brief)}\n\n${instructions}` };
  }
}
