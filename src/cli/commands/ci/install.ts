import { Option } from "clipanion";
import { installWorkflow } from "../../../core/contracts/ci/install.ts";
import type { Report } from "../../command.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";

export default class CiInstall extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Write a GitHub workflow that runs the gates on pull requests and after merges",
    examples: [["With the repo's own set-up", `$0 ci install --setup "npm ci && npm run build"`]],
  });

  source = Option.String("--source", { description: "Where CI gets specflo: a release's URL, or git+URL#COMMIT" });
  setup = Option.String("--setup", { description: "Readies the repo (default: worktree_setup, or by lockfile)" });
  branch = Option.String("--branch", { description: "The branch that changes merge into (default: the repo's)" });
  force = Option.Boolean("--force", false, { description: "Replace a workflow that differs" });

  report(): Report {
    const result = installWorkflow(this.workspace(), this);
    const { file, changed, source, setup, branch, gate } = result;
    const noSource =
      "this build knows no release address. Set the variable SPECFLO_RELEASE_URL in the GitHub repository, " +
      "or run again with --source and --force.";
    return {
      json: result,
      text: [
        changed ? `Wrote ${file}.` : `${file} is up to date.`,
        `On pull requests and pushes to ${branch} it runs ${setup === null ? "" : `\`${setup}\`, then `}\`${gate}\`.`,
        'Next: Commit it, and make the "gates" job a required check.',
      ].join("\n"),
      notes: source === null ? [noSource] : [],
    };
  }
}
