import { Option } from "clipanion";
import { usageError } from "../../core/errors.ts";
import { noteTaskStart } from "../../core/workflow/contract-gates.ts";
import { claimWork, pickWork } from "../../core/workflow/queue.ts";
import type { Report } from "../command.ts";
import { nextReport } from "../pipeline/next-report.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";
import { codeFolder } from "../proof/check-options.ts";

export default class Next extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Give the one thing to do now, with all that it needs",
    details:
      "When no task is ready it says why: blocked, claimed, waiting-on-review, other-branch, shelved or complete. A claim lapses two hours after the task was last touched.",
    examples: [["Take a task, as one of several agents", "$0 next --claim --as alice"]],
  });

  claim = Option.Boolean("--claim", false, { description: "Start the task and hold it, in one step; needs --as" });
  worker = Option.String("--as", { description: "Who is asking; others' claimed tasks are passed over" });
  allProjects = Option.Boolean("--all-projects", false, { description: "Pick across the repo, by priority" });
  allBranches = Option.Boolean("--all-branches", false, { description: "Include projects that name another branch" });

  async report(): Promise<Report> {
    const { allProjects, allBranches } = this;
    const worker = this.worker?.trim() || null;
    if (this.claim && worker === null) throw usageError("--claim needs --as NAME, to say who holds the task.");
    const target = this.target();
    const options = { worker, allProjects, allBranches, cwd: () => codeFolder(this.context, target.workspace.root) };
    const picked = this.claim && worker ? claimWork(target, { ...options, worker }) : pickWork(target, options);
    const { files, step } = picked;
    if (this.claim && files && step.task) await noteTaskStart(files, step.task.id, options.cwd());
    return nextReport(picked, allProjects && picked.files?.slug !== target.workspace.config.active_project);
  }
}
