import { Option } from "clipanion";
import * as t from "typanion";
import { mayHaveContracts } from "../../core/contracts/presence.ts";
import { openProject, openProjectIfAny } from "../../core/projects/catalog.ts";
import { EMPTY_TRACE, traceProject } from "../../core/proof/trace.ts";
import type { Report } from "../command.ts";
import { linksText } from "../contracts/links-text.ts";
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

  async report(): Promise<Report> {
    const target = this.target();
    const links = mayHaveContracts(target.workspace) ? await import("../../core/contracts/links.ts") : null;
    const files = links && this.id === undefined ? openProjectIfAny(target) : openProject(target);
    const trace = files ? traceProject(files, this.id) : EMPTY_TRACE;
    const contracts = links?.contractLinks(
      target.workspace,
      files?.slug ?? null,
      trace.id === undefined ? null : trace.entries.map(({ id }) => id),
    );
    const text = (): string => {
      if (this.format === "mermaid") return traceMermaid(trace, contracts?.links);
      const parts = [files && traceText(trace), contracts && linksText(contracts)];
      return parts.filter(Boolean).join("\n\n") || traceText(trace);
    };
    return {
      json: { ...trace, contracts: contracts?.links ?? [], contract_problems: contracts?.problems ?? [] },
      text,
    };
  }
}
