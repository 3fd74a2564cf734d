import { installedShims } from "../../../core/harnesses/roles/shims.ts";
import { type Condition, STATES } from "../../../core/harnesses/skills/inspect.ts";
import { type Shelf, shelvesFor } from "../../../core/harnesses/skills/shelves.ts";
import { skillsCommand, updateAdvice } from "../../../core/harnesses/skills/stale.ts";
import { skillTargets } from "../../../core/harnesses/targets.ts";
import { VERSION } from "../../../core/version.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";
import { AskingCommand } from "../../harnesses/asking-command.ts";
import { shortPath } from "../../harnesses/short-path.ts";

const namesOf = ({ harnesses }: Shelf): string[] => harnesses.map(({ name }) => name);

function stateText(condition: Condition): string {
  return `${STATES[condition]}${["absent", "current", "stale"].includes(condition) ? "" : ` (${condition})`}`;
}

export default class SkillsStatus extends AskingCommand {
  static override usage = AskingCommand.Usage({
    category: "Harnesses",
    description: "Show which skills and subagents are installed, and whether they are current",
    examples: [["Look at the copies in this repo", "$0 skills status --scope project"]],
  });

  report(): Report {
    const places = this.places();
    const targets = skillTargets(this.harnesses, this.scopeOr("user"), places);
    const [shelves, shims] = [shelvesFor(targets, places), installedShims(targets, places)];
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
      const rows = shelf.copies.map(({ skill, condition }) => [skill.name, stateText(condition)]);
      const heading = `${shortPath(shelf.folder, places)} (${shelf.scope}: ${namesOf(shelf).join(", ")})`;
      return `${heading}\n${columns(rows, "  ")}`;
    };
    const fixes = new Set(shelves.flatMap(({ copies, scope }) => updateAdvice(copies, scope)?.command ?? []));
    for (const { condition, target } of shims) {
      if (condition === "stale") fixes.add(skillsCommand("update", target.scope, false));
    }
    const agents = shims.map(({ role, target, path, condition }) => ({
      role,
      state: STATES[condition],
      detail: condition,
      path,
      scope: target.scope,
      harness: target.harness.name,
    }));
    const agentRows = shims.map(({ path, condition }) => [shortPath(path, places), stateText(condition)]);
    const agentSection = shims.length > 0 ? [`Subagents\n${columns(agentRows, "  ")}`] : [];
    return {
      json: { version: VERSION, update_available: fixes.size > 0, skills, agents },
      text: [...shelves.map(section), ...agentSection, ...[...fixes].map((fix) => `Next: Run \`${fix}\`.`)].join(
        "\n\n",
      ),
    };
  }
}
