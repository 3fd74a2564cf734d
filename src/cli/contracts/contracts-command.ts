import { contractsWorkspace } from "../../core/contracts/load.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import { ReportCommand } from "../command.ts";

/** A command that works with or without `specflo init`. */
export abstract class ContractsCommand extends ReportCommand {
  protected override workspace(): Workspace {
    return this.workspaceIfAny() ?? contractsWorkspace(this.context.cwd);
  }
}
