import { Option } from "clipanion";
import { Store } from "../../../../core/pool/daemon/store.ts";
import { Tokens } from "../../../../core/pool/daemon/tokens.ts";
import type { Report } from "../../../command.ts";
import { RootCommand } from "../../../pool/root-command.ts";

export default class ServeTokenRevoke extends RootCommand {
  static override usage = RootCommand.Usage({
    category: "Agents",
    description: "Withdraw a token, with no restart",
    examples: [["Shut a lost laptop out", "$0 serve token revoke laptop --root ~/pool"]],
  });

  name = Option.String({ name: "name" });

  report(): Report {
    new Tokens(new Store(this.root, { create: false })).revoke(this.name);
    return { json: { name: this.name, revoked: true }, text: `Revoked ${this.name}.` };
  }
}
