import { Option } from "clipanion";
import { usageError } from "../../../../core/errors.ts";
import { Store } from "../../../../core/pool/daemon/store.ts";
import { ROLES, Tokens } from "../../../../core/pool/daemon/tokens.ts";
import type { Report } from "../../../command.ts";
import { RootCommand } from "../../../pool/root-command.ts";

export default class ServeTokenAdd extends RootCommand {
  static override usage = RootCommand.Usage({
    category: "Agents",
    description: "Make a token for the daemon, and print it once",
    examples: [
      ["One that may lease", "$0 serve token add laptop --root ~/pool"],
      ["One that may also reload and attach consoles", "$0 serve token add ops --role developer --root ~/pool"],
    ],
  });

  name = Option.String({ name: "name" });
  role = Option.String("--role", {
    description: "What it may do (default: the name if it is one, else requester)",
  });

  report(): Report {
    const { name } = this;
    const named = ROLES.find((known) => known === (this.role?.toLowerCase() ?? name));
    if (!named && this.role !== undefined) throw usageError(`--role takes one of ${ROLES.join(", ")}.`);
    const role = named ?? "requester";
    const token = new Tokens(new Store(this.root)).add({ name, role });
    return { json: { name, role, token }, text: token, notes: ["only its hash is kept, so it cannot be shown again."] };
  }
}
