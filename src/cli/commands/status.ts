import { attempt, SpecfloError } from "../../core/errors.ts";
import { openProject } from "../../core/projects/catalog.ts";
import { statusOf } from "../../core/workflow/status.ts";
import { fromRoot } from "../../core/workspace/workspace.ts";
import { type Report, ReportCommand } from "../command.ts";
import { type StatusRow, statusRows, statusText } from "../pipeline/status-text.ts";

export default class Status extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "Show where the active project stands and what is next",
    examples: [["For a script", "$0 status --json"]],
  });

  report(): Report {
    const workspace = this.workspaceIfAny();
    if (!workspace) return { json: { initialized: false }, text: "specflo is not set up here. Run `specflo init`." };
    const name = this.context.project;
    const active_project = name ?? workspace.config.active_project;
    if (active_project === null)
      return { json: { initialized: true, active_project }, text: 'No project is active. Run `specflo new "NAME"`.' };

    const status = attempt(() => statusOf(openProject({ workspace, name })));
    if (status instanceof SpecfloError) {
      if (!this.json) throw status;
      return { json: { initialized: true, active_project, error: status.message }, text: "" };
    }
    const { root } = workspace;
    const source = this.context.directorySource;
    const redirect = source && `${root} (via ${source === "flag" ? "-C" : "SPECFLO_DIRECTORY"})`;
    const rows = (): StatusRow[] => statusRows(status, fromRoot(workspace, status.dir), redirect);
    return {
      json: source ? { ...status, root, directory_source: source } : status,
      text: () => statusText(rows()),
      terminal: () =>
        (require("../pipeline/status-screen.ts") as typeof import("../pipeline/status-screen.ts")).statusScreen(
          status,
          rows(),
        ),
    };
  }
}
