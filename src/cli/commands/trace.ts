import { Option } from "clipanion";
import * as t from "typanion";
import { mayHaveContracts } from "../../core/contracts/presence.ts";
import { SpecfloError } from "../../core/errors.ts";
import { openProject, openProjectIfAny } from "../../core/projects/catalog.ts";
import { EMPTY_TRACE, traceProject } from "../../core/proof/trace.ts";
import { areaOfId } from "../../core/specs/area-name.ts";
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
    description: "How to print it (default: text)",
  });

  async report(): Promise<Report> {
    const origin = await this.origin();
    const target = this.target(origin?.[0]);
    const id = origin?.[1] ?? this.id;
    const links = mayHaveContracts(target.workspace) ? await import("../../core/contracts/links.ts") : null;
    const files = links && id === undefined ? openProjectIfAny(target) : openProject(target);
    const trace = files ? traceProject(files, id) : EMPTY_TRACE;
    const contracts = links?.contractLinks(
      target.workspace,
      files?.slug ?? null,
      trace.id === undefined ? null : trace.entries.map(({ id }) => id),
    );
    const text = (): string => {
      if (this.format === "mermaid") return traceMermaid(trace, contracts?.links);
      const parts = [
        origin &&
          `${this.id} was last shaped by ${origin.join("/")}. \`specflo spec show ${this.id}\` has its last result.`,
        files && traceText(trace),
        contracts && linksText(contracts),
      ];
      return parts.filter(Boolean).join("\n\n") || traceText(trace);
    };
    return {
      json: { ...trace, contracts: contracts?.links ?? [], contract_problems: contracts?.problems ?? [] },
      text,
    };
  }

  /** For a living ID, the archived project and the requirement that last shaped it. */
  private async origin(): Promise<string[] | null> {
    if (this.id === undefined || areaOfId(this.id) === null) return null;
    const { id, from } = (await import("../../core/specs/store.ts")).findLiving(this.workspace(), this.id);
    const last = from.at(-1);
    if (last) return last.split("/");
    throw new SpecfloError(
      "not-found",
      `${id} came from no project, so it has no trace. See \`specflo spec show ${id}\`.`,
    );
  }
}
