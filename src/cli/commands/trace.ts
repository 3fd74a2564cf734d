import { Option } from "clipanion";
import * as t from "typanion";
import { traceProject } from "../../core/proof/trace.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";
import { traceMermaid, traceText } from "../proof/trace-text.ts";

export default class Trace extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Follow decisions through requirements and tasks to checks and evidence",
    examples: [["What rests on one decision", "$0 trace D-02"]],
  });

  id = Option.String({ required: false });
  format = Option.String("--format", "text", {
    validator: t.isEnum(["text", "mermaid"] as const),
    description: "text or mermaid",
  });

  report(): Report {
    const trace = traceProject(this.project(), this.id);
    return { json: trace, text: () => (this.format === "mermaid" ? traceMermaid(trace) : traceText(trace)) };
  }
}
