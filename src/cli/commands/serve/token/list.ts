import { Store } from "../../../../core/pool/daemon/store.ts";
import { Tokens } from "../../../../core/pool/daemon/tokens.ts";
import { columns } from "../../../columns.ts";
import type { Report } from "../../../command.ts";
import { RootCommand } from "../../../pool/root-command.ts";

export default class ServeTokenList extends RootCommand {
  static override usage = RootCommand.Usage({
    category: "Agents",
    description: "List the daemon's tokens by name",
    examples: [["See who has access", "$0 serve token list --root ~/pool"]],
  });

  report(): Report {
    const tokens = new Tokens(new Store(this.root, { create: false })).list();
    return {
      json: { tokens: tokens.map(({ name, role, created }) => ({ name, role, created_at: created })) },
      text:
        columns(tokens.map(({ name, role, created }) => [name, role, created])) ||
        "No token yet. `specflo serve token add` makes one.",
    };
  }
}
