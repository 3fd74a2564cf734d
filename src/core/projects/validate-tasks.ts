import type { Entry } from "../documents/document.ts";
import { firstLine } from "../documents/values.ts";
import { dependencyEdges } from "./dependencies.ts";
import type { Traced } from "./entries.ts";
import { describeCycle, findCycle } from "./graph.ts";
import { isImported } from "./living-links.ts";
import { type Plan, PROGRESS_STATES, type Task } from "./plan.ts";
import { missingArtifact, type ProjectFiles } from "./project-files.ts";
import { scheduleOf } from "./schedule.ts";
import { standingEntries } from "./supersession.ts";
import { cannotFail } from "./weak-checks.ts";

export interface Findings {
  /** Each stops the gate. */
  readonly issues: string[];
  readonly warnings: string[];
  readonly notes: string[];
}

export function validateTasks(files: ProjectFiles, findings: Findings): void {
  const plan = files.requirePlan();
  const { issues } = findings;
  if (plan.tasks.length === 0) {
    issues.push("The plan has no task. Add one with `specflo task add`.");
    return;
  }
  for (const task of plan.tasks) checkTask(plan, task, findings);
  const cycle = findCycle(dependencyEdges(plan));
  if (cycle) issues.push(`Dependencies form a cycle: ${describeCycle(cycle)}. Break it with \`specflo task edit\`.`);
  if (files.document("spec")) checkCoverage(plan, files.requirements, findings);
  else issues.push(missingArtifact("spec"));
  if (plan.milestones.length > 0) checkMilestones(plan, findings);
  checkProvability(files, plan, findings);
}

/** What another tool did not record about an entry is a warning, so that an imported project can be finished. */
function gapsOf(entry: Entry, { issues, warnings }: Findings): string[] {
  return isImported(entry) ? warnings : issues;
}

const SCOPE_CUTS = /\b(?:v1|simplified|for now|stub)\b/gi;

function checkTask(plan: Plan, task: Task, findings: Findings): void {
  const { issues, warnings } = findings;
  const { id, text, acceptance, progress } = task;
  const verify = task.entry.stored("verify") ?? "";
  const lacks = (what: string): unknown =>
    gapsOf(task.entry, findings).push(`${id} has no ${what}. Set it with \`specflo task edit ${id}\`.`);
  if (acceptance.trim() === "") lacks("Acceptance");
  if (verify === "" && task.checks.length === 0) lacks("Check or Verify");
  if (task.from.length === 0) lacks("requirement (Implements)");
  if (!(PROGRESS_STATES as readonly string[]).includes(progress)) {
    issues.push(`${id} has the unknown Progress "${firstLine(progress, 40)}". Run \`specflo task reopen ${id}\`.`);
  }
  for (const needed of task.dependsOn) {
    const dependency = plan.byId.get(needed);
    if (dependency?.active) continue;
    const fix = dependency?.supersededBy
      ? `specflo task rewire --from ${needed} --to ${dependency.supersededBy}`
      : `specflo task edit ${id}`;
    issues.push(
      `${id} depends on ${needed}, which ${dependency ? "is superseded" : "does not exist"}. Use \`${fix}\`.`,
    );
  }
  const cuts = `${text}\n${acceptance}\n${verify}`.match(SCOPE_CUTS);
  if (!cuts) return;
  for (const term of new Set(cuts.map((cut) => cut.toLowerCase()))) {
    warnings.push(`${id} says "${term}", which often means less than the requirement asks. Cover all of it, or split.`);
  }
}

function checkCoverage(plan: Plan, requirements: readonly Traced[], findings: Findings): void {
  const { issues, notes } = findings;
  const standing = standingEntries(requirements);
  const covered = new Set<string>();
  for (const task of plan.tasks) {
    for (const cited of task.from) {
      const requirement = standing(cited);
      if (!requirement) {
        issues.push(`${task.id} implements ${cited}, which is no active requirement and leads to none.`);
        continue;
      }
      covered.add(requirement.id);
      if (requirement.id !== cited) notes.push(`${task.id} cites ${cited}, which now counts for ${requirement.id}.`);
    }
  }
  for (const { id, active, entry } of requirements) {
    if (active && !covered.has(id))
      gapsOf(entry, findings).push(
        `No task implements ${id}. Add one with \`specflo task add --from ${id}\`, or drop the requirement.`,
      );
  }
}

function checkMilestones(plan: Plan, findings: Findings): void {
  const { issues } = findings;
  const places = new Map<string | null, number>(plan.milestones.map(({ id }, index) => [id, index]));
  for (const { id, milestone, dependsOn, entry } of plan.tasks) {
    const place = places.get(milestone);
    if (place === undefined) {
      const fault = milestone ? `names the unknown milestone ${milestone}` : "is in no milestone";
      issues.push(`${id} ${fault}. Use \`specflo task set-milestone\`.`);
      continue;
    }
    if (entry.allStored("milestone").length > 1) {
      issues.push(`${id} has more than one Milestone line. Use \`specflo task set-milestone\`.`);
    }
    for (const needed of dependsOn) {
      const later = plan.byId.get(needed)?.milestone ?? null;
      if ((places.get(later) ?? -1) > place)
        gapsOf(entry, findings).push(`${id} in ${milestone} depends on ${needed} in the later ${later}.`);
    }
  }
  // No command removes a milestone, so one that lost its tasks to a drop must not hold the project back.
  const cut = new Set(plan.allTasks.filter((task) => !task.active && !task.supersededBy).map((task) => task.milestone));
  for (const { milestone, members } of scheduleOf(plan).rollups) {
    if (members.length === 0 && !cut.has(milestone.id))
      issues.push(`${milestone.id} has no task. Use \`specflo task set-milestone\`.`);
    if (milestone.exitItems.length === 0) gapsOf(milestone.entry, findings).push(`${milestone.id} has no Exit item.`);
  }
}

const STRAY_CHECK = /^[ \t]{0,16}(?:[-*+] {1,4})?\*{0,2}checks?\*{0,2}:\*{0,2} +\S/im;

function checkProvability(files: ProjectFiles, plan: Plan, findings: Findings): void {
  const { require_checks, test_command } = files.workspace.config;
  const list = require_checks ? findings.issues : findings.warnings;
  const weak = (id: string, check: string): unknown =>
    list.push(`${id} has a check that cannot fail: ${firstLine(check)}`);
  const unchecked = plan.tasks.filter(({ checks }) => checks.length === 0);
  for (const { id, entry } of unchecked) {
    if (!STRAY_CHECK.test(plan.document.text.slice(entry.bodyStart, entry.end))) continue;
    list.push(`${id} has a line that looks like a check but is not one. Write it, unindented, as "- Check: COMMAND".`);
  }
  if (test_command === null) {
    for (const { id } of unchecked) {
      list.push(`${id} has nothing to run, so nothing would prove it. Use \`specflo task edit ${id} --check CMD\`.`);
    }
  } else if (unchecked.length > 0 && cannotFail(test_command)) {
    weak("test_command", test_command);
  }
  for (const { id, checks, active } of files.requirements.concat(plan.tasks)) {
    for (const check of checks) if (active && cannotFail(check)) weak(id, check);
  }
}
