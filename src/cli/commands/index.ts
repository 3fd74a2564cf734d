import { indexPath, writeIndex } from "../../core/projects/project-index.ts";
import { fromRoot } from "../../core/workspace/workspace.ts";
import { transact } from "../../core/workspace/writer.ts";
import { type Report, ReportCommand } from "../command.ts";

export default class Index extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "Write a table of all projects, which then keeps itself current",
    examples: [["Create it", "$0 index"]],
  });

  report(): Report {
    const workspace = this.workspace();
    const path = indexPath(workspace);
    transact(workspace.root, () => ({ edits: [writeIndex(workspace)], result: null }));
    return { json: { path }, text: `Wrote ${fromRoot(workspace, path)}` };
  }
}
