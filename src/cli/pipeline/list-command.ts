import { Option } from "clipanion";
import type { Traced } from "../../core/projects/entries.ts";
import { ENTRY_KINDS } from "../../core/projects/entry-kinds.ts";
import { tracedOfKind } from "../../core/projects/lookup.ts";
import { isChanged } from "../../core/proof/approval-marks.ts";
import { labelled } from "../../core/workflow/brief.ts";
import type { Report } from "../command.ts";
import { fateOf } from "./fate.ts";
import { ProjectCommand } from "./project-command.ts";

/** Lists decisions or requirements, whole, so that the next phase needs no other reading. */
export abstract class ListCommand extends ProjectCommand {
  all = Option.Boolean("--all", false, { description: "Include superseded and dropped ones" });

  protected listed(
    kind: "decision" | "requirement",
    shape: (item: Traced) => object,
    detail: (item: Traced) => string[],
  ): Report {
    const files = this.project();
    files.requireDocument(ENTRY_KINDS[kind].artifact);
    const items = tracedOfKind(files, kind).filter(({ active }) => active || this.all);
    const rows = items.map((item) => ({
      id: item.id,
      text: item.text,
      ...shape(item),
      status: item.active ? "active" : "superseded",
      superseded_by: item.supersededBy,
      changed: isChanged(item),
    }));
    const block = (item: Traced): string => {
      const heading = labelled(item.active ? item.id : `${item.id} (${fateOf(item.supersededBy)})`, item.text || " ");
      return [...heading, ...detail(item).map((line) => line.replace(/^/gm, "  "))].join("\n");
    };
    return { json: { [`${kind}s`]: rows }, text: () => items.map(block).join("\n") || `No ${kind} yet.` };
  }
}
