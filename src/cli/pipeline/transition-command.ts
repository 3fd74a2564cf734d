import { Option } from "clipanion";
import type { ProjectDraft } from "../../core/projects/draft.ts";
import { findActiveTask } from "../../core/projects/lookup.ts";
import type { Task } from "../../core/projects/plan.ts";
import type { Transition } from "../../core/projects/task-state.ts";
import { changeProject } from "../../core/workflow/change.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "./project-command.ts";

export abstract class TransitionCommand extends ProjectCommand {
  id = Option.String();

  protected abstract move(draft: ProjectDraft, task: Task): Transition;

  /** Runs once the move is written and the lock is free. */
  protected async afterwards(_draft: ProjectDraft, _id: string): Promise<void> {}

  async report(): Promise<Report> {
    const { result, draft, notes } = changeProject(this.target(), (project) =>
      this.move(project, findActiveTask(project, this.id)),
    );
    await this.afterwards(draft, result.id);
    return { json: result, text: `${result.id} -> ${result.progress}`, notes };
  }
}
