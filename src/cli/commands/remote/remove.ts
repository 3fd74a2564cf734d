import { Option } from "clipanion";
import { SpecfloError } from "../../../core/errors.ts";
import { allHeld, forgetHeld } from "../../../core/pool/client/held.ts";
import { removeRemote } from "../../../core/pool/client/remotes.ts";
import { type Report, ReportCommand } from "../../command.ts";

export default class RemoteRemove extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Agents",
    description: "Forget a daemon and its token",
    examples: [["Go back to local agents", "$0 remote remove home"]],
  });

  name = Option.String({ name: "name" });
  force = Option.Boolean("--force", false, { description: "Also forget its leases, which are left to expire" });

  report(): Report {
    const { name } = this;
    const { root } = this.workspace();
    const held = allHeld(root).filter(({ remote }) => remote === name);
    const ids = new Set(held.flatMap(({ token, team_lease, lease }) => (token ? (team_lease ?? lease) : [])));
    if (ids.size > 0 && !this.force) {
      throw new SpecfloError(
        "leased",
        `This checkout has not released ${[...ids].join(", ")} of ${name}. Do that first, or give --force.`,
      );
    }
    removeRemote(root, name);
    for (const one of held) forgetHeld(root, one);
    return { json: { name, removed: true }, text: `Removed ${name}.` };
  }
}
