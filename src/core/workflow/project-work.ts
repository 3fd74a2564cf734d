import { listProjects } from "../projects/catalog.ts";
import { filesOf } from "../projects/claims.ts";
import { livingLinks } from "../projects/living-links.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import { planProject, type Waiver } from "../proof/check-plan.ts";
import { type LivingRequirement, versionOf } from "../specs/area.ts";
import type { Workspace } from "../workspace/workspace.ts";

interface Item {
  readonly id: string;
  readonly checks: readonly string[];
  readonly files: readonly string[];
  /** Other paths whose change bears on it: its project's own text, and the files of living checks that it replaces. */
  readonly concerns: readonly string[];
}

interface ProjectWork {
  readonly items: Item[];
  readonly waived: Waiver[];
  /** Living requirements that a project has finished changing, whose old checks no longer speak for the code. */
  readonly replaced: Set<string>;
}

/** What the projects that are neither archived nor shelved have finished, under IDs such as `login/T-01`. */
export function projectWork(workspace: Workspace, living: ReadonlyMap<string, LivingRequirement>): ProjectWork {
  const { projects, broken } = listProjects(workspace);
  if (broken[0]) throw broken[0].error;
  const work: ProjectWork = { items: [], waived: [], replaced: new Set() };
  for (const { slug } of projects.filter(({ status }) => status !== "shelved")) {
    const files = new ProjectFiles(workspace, slug);
    const { checks, waived } = planProject(files, { skipSuite: true });
    const due = new Set(checks.flatMap(({ ids }) => ids));
    const concerns = [files.label("spec.md"), files.label("plan.md")];
    for (const item of files.traced.filter(({ id }) => due.has(id))) {
      work.items.push({ id: `${slug}/${item.id}`, checks: item.checks, files: filesOf(item), concerns });
    }
    work.waived.push(...waived.map((waiver) => ({ ...waiver, id: `${slug}/${waiver.id}` })));
    for (const { requirement, verb, target, base } of livingLinks(files)) {
      const old = living.get(target ?? "");
      const tasks = files.plan?.tasks.filter(({ from }) => from.includes(requirement.id)) ?? [];
      const isBuilt =
        files.project.status === "complete" || (tasks.length > 0 && tasks.every(({ progress }) => progress === "done"));
      const hasSuccessor = verb === "removes" || [requirement, ...tasks].some(({ id }) => due.has(id));
      const keepsAll = !old || old.checks.every((check) => verb === "modifies" && requirement.checks.includes(check));
      if (keepsAll || base !== versionOf(old) || !isBuilt || !hasSuccessor) continue;
      work.replaced.add(old.id);
      concerns.push(...(old.files.length > 0 ? old.files : ["."]));
      work.waived.push({ id: old.id, reason: `${slug}/${requirement.id} ${verb} it`, checks: old.checks });
    }
  }
  return work;
}
