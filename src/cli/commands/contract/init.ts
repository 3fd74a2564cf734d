import { Option } from "clipanion";
import { installPacks } from "../../../core/contracts/edit/install-packs.ts";
import type { Report } from "../../command.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";

export default class ContractInit extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Write ready-made contracts: secrets, injection, test-integrity, accessibility",
    examples: [
      ["All four packs", "$0 contract init"],
      ["Two of them", "$0 contract init secrets injection"],
    ],
  });

  packs = Option.Rest({ name: "PACK" });

  report(): Report {
    const packs = installPacks(this.workspace(), this.packs);
    const lines = packs.map(({ file, written }) => (written ? `Wrote ${file}` : `Kept ${file}, which exists already`));
    const next =
      "Next: Run `specflo contract check`. In an old codebase, `specflo contract baseline` excuses what is there.";
    return {
      json: { packs: packs.map(({ pack, file, written }) => ({ name: pack, file, created: written })) },
      text: [...lines, next].join("\n"),
    };
  }
}
