import { Option } from "clipanion";
import { customLayers } from "../../core/harnesses/roles/layers.ts";
import { ROLE_NAMES, ROLES, roleNamed } from "../../core/harnesses/roles/names.ts";
import { resolvePrompt, skillNames } from "../../core/harnesses/roles/resolve.ts";
import { columns } from "../columns.ts";
import { type Report, ReportCommand } from "../command.ts";

export default class PromptCommand extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Harnesses",
    description: "List the roles, or print one's instructions with your customisations",
    details:
      "In .specflo/prompts or your config folder's prompts, ROLE.md extends a role and ROLE.override.md replaces it.",
    examples: [["The coach, with its skill for meeting notes", "$0 prompt coach meeting"]],
  });

  role = Option.String({ required: false });
  skill = Option.String({ required: false });

  report(): Report {
    const root = this.workspaceIfAny()?.root ?? null;
    if (this.role === undefined) return listing(root);
    const role = roleNamed(this.role);
    const { text, layers } = resolvePrompt(root, role, this.skill);
    const sources = layers.map(({ scope, mode, path }) => ({ scope, mode, path }));
    return { json: { role, skill: this.skill ?? null, text, layers: sources }, text };
  }
}

function listing(root: string | null): Report {
  const roles = ROLE_NAMES.map((name) => ({
    name,
    description: ROLES[name],
    customised: customLayers(root, name).length > 0,
    skills: skillNames(root, name),
  }));
  const rows = roles.flatMap(({ name, description, customised, skills }) => [
    [name, description + (customised ? " (customised)" : "")],
    ...(skills.length > 0 ? [["", `skills: ${skills.join(", ")}`]] : []),
  ]);
  return { json: { roles }, text: columns(rows) };
}
