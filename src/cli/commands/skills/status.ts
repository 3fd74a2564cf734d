import { STATES } from "../../../core/harnesses/skills/inspect.ts";
import { type Shelf, shelvesFor } from "../../../core/harnesses/skills/shelves.ts";
import { updateAdvice } from "../../../core/harnesses/skills/stale.ts";
import { skillTargets } from "../../../core/harnesses/targets.ts";
import { VERSION } from "../../../core/version.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";
import { AskingCommand } from "../../harnesses/asking-command.ts";
import { shortPath } from "../../harnesses/steps-report.ts";

const namesOf = ({ harnesses }: Shelf): string[] => harnesses.map(({ name }) => name);

export default class SkillsStatus extends AskingCommand {
  static override usage = AskingCommand.Usage({
    category: "Harnesses",
    description: "Show which skills are installed, and whether they are current",
    examples: [["Look at the copies in this repo", "$0 skills status --scope project"]],
  });

  report(): Report {
    const places = this.places();
    const shelves = shelvesFor(skillTargets(this.harnesses, this.scopeOr("user"), places), places);
    const skills = shelves.flatMap((shelf) =>
      shelf.copies.map(({ skill, path, condition, version }) => ({
        name: skill.name,
        state: STATES[condition],
        detail: condition,
        version,
        path,
        scope: shelf.scope,
        harnesses: namesOf(shelf),
      })),
    );
    const section = (shelf: Shelf): string => {
      const rows = shelf.copies.map(({ skill, condition }) => {
        const plain = ["absent", "current", "stale"].includes(condition);
        return [skill.name, `${STATES[condition]}${plain ? "" : ` (${condition})`}`];
      });
      const heading = `${shortPath(shelf.folder, places)} (${shelf.scope}: ${namesOf(shelf).join(", ")})`;
      return `${heading}\n${columns(rows, "  ")}`;
    };
    const fixes = new Set(shelves.flatMap(({ copies, scope }) => updateAdvice(copies, scope)?.command ?? []));
    return {
      json: { version: VERSION, stale: fixes.size > 0, skills },
      text: [...shelves.map(section), ...[...fixes].map((fix) => `Next: ${fix}`)].join("\n\n"),
    };
  }
}
