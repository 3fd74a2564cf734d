import { loadPoolConfig, sizesOf } from "../../../../core/pool/config/load.ts";
import type { Report } from "../../../command.ts";
import { RootCommand } from "../../../pool/root-command.ts";

export default class ServePoolValidate extends RootCommand {
  static override usage = RootCommand.Usage({
    category: "Agents",
    description: "List every fault of the pool's configuration",
    examples: [["Check before a reload", "$0 serve pool validate --root ~/pool"]],
  });

  report(): Report {
    const { config, faults } = loadPoolConfig(this.root);
    if (faults.length > 0) return { json: { ok: false, faults }, text: "", problems: faults, exitCode: 1 };
    const { pools, members, teams } = sizesOf(config);
    return {
      json: { ok: true, faults, counts: { pools, members, teams } },
      text: `Valid. Pools: ${pools}, members: ${members}, teams: ${teams}.`,
    };
  }
}
