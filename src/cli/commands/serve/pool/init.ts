import { initPoolConfig } from "../../../../core/pool/config/init.ts";
import { shellQuote } from "../../../../core/workspace/child-process.ts";
import type { Report } from "../../../command.ts";
import { RootCommand } from "../../../pool/root-command.ts";

export default class ServePoolInit extends RootCommand {
  static override usage = RootCommand.Usage({
    category: "Agents",
    description: "Write a sample pool configuration, overwriting nothing",
    examples: [["Begin a pool", "$0 serve pool init --root ~/pool"]],
  });

  report(): Report {
    const { root } = this;
    const created = initPoolConfig(root);
    const done = created.length > 0 ? `Wrote ${created.join(", ")} in ${root}.` : `${root} has every sample already.`;
    const check = `specflo serve pool validate --root ${shellQuote(root)}`;
    return { json: { root, files: created }, text: `${done}\nNext: Edit pool/pool.yaml, then run \`${check}\`.` };
  }
}
