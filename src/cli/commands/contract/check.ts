import { Option } from "clipanion";
import * as t from "typanion";
import { namedPath } from "../../../core/contracts/changes.ts";
import { checkContracts } from "../../../core/contracts/check.ts";
import { usageError } from "../../../core/errors.ts";
import type { Report } from "../../command.ts";
import { CHECK_FORMATS, checkJson } from "../../contracts/check-formats.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";

export default class ContractCheck extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Scan the repo for contract violations; exit 1 if there are any",
    examples: [
      ["Check everything", "$0 contract check"],
      ["Check what is about to be committed", "$0 contract check --staged"],
      ["Judge a branch by main's rules too", "$0 contract check --against origin/main --format github"],
    ],
  });

  files = Option.Rest({ name: "PATH" });
  staged = Option.Boolean("--staged", false, { description: "Only staged files, as the index holds them" });
  changed = Option.String("--changed", { description: "Only files changed since HEAD left this ref" });
  against = Option.String("--against", { description: "Apply this ref's contracts too, and fail on weakened rules" });
  allowWeakened = Option.Boolean("--allow-weakened", false, {
    description: "With --against, only list weakened rules",
  });
  strict = Option.Boolean("--strict", false, { description: "Fail on warnings too" });
  format = Option.String("--format", "text", {
    description: "How to print it (default: text)",
    validator: t.isEnum(["text", "json", "sarif", "github"] as const),
  });

  async report(): Promise<Report> {
    if (this.staged && this.changed !== undefined) throw usageError("Give --staged or --changed, not both.");
    // In a linked worktree git gives its hooks GIT_DIR alone, which makes any folder look like the top of the repo.
    if (this.staged && !process.env.GIT_WORK_TREE) delete process.env.GIT_DIR;
    const workspace = this.workspace();
    const paths = this.files.map((path) => namedPath(workspace.root, this.context.cwd, path));
    const result = await checkContracts(workspace, { ...this, paths });
    return { json: checkJson(result), text: () => CHECK_FORMATS[this.format](result), exitCode: result.ok ? 0 : 1 };
  }
}
