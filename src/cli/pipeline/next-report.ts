import { firstLine } from "../../core/documents/values.ts";
import { attempt, SpecfloError } from "../../core/errors.ts";
import { customInstructions } from "../../core/harnesses/roles/layers.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { briefOf, briefText, labelled } from "../../core/workflow/brief.ts";
import type { Picked } from "../../core/workflow/queue.ts";
import type { Report } from "../command.ts";

/** What the step needs to hand: a task's brief, or the entries that the artifact in work is made from. */
export function nextReport(
  { files, step: { action, reason, text, task, issues }, notes }: Picked,
  named: boolean,
): Report {
  const phase = files?.project.phase ?? null;
  const brief = files && task && briefOf(files, task);
  const sources = files && action === "write" ? uncoveredSources(files) : [];
  const others = issues.filter((issue) => !text.includes(firstLine(issue, 400))).slice(0, 10);
  const role = phase === "execute" ? "builder" : "coach";
  const instructions =
    files && phase && (task || action === "write") ? customInstructions(files.workspace.root, role, phase) : null;
  const blocks = [
    (named && files ? `Project ${files.slug} (pass --project ${files.slug} before each command)\n` : "") + text,
    others.length > 0 && `Also needed to advance:\n${others.map((issue) => `- ${issue}`).join("\n")}`,
    sources.length > 0 &&
      `Not covered yet:\n${sources.flatMap(({ id, text: title, detail }) => labelled(id, detail ? `${title}\n${detail}` : title)).join("\n")}`,
    brief && briefText(brief),
    instructions,
  ];
  return {
    json: {
      project: files?.slug ?? null,
      phase,
      action,
      reason,
      next_step: text,
      issues,
      sources,
      ...(instructions ? { instructions } : {}),
      task: null,
      ...brief,
    },
    text: () => blocks.filter(Boolean).join("\n\n"),
    notes,
  };
}

function uncoveredSources(files: ProjectFiles): { id: string; text: string; detail: string }[] {
  const { phase } = files.project;
  const found = attempt(() => {
    const [sources, written] =
      phase === "spec" ? [files.decisions, files.requirements] : [files.requirements, files.plan?.tasks ?? []];
    const covered = new Set(written.flatMap(({ active, from }) => (active ? from : [])));
    return sources.filter(({ id, active }) => active && !covered.has(id));
  });
  if (phase === "brainstorm" || found instanceof SpecfloError) return [];
  return found.map(({ id, text, acceptance }) => ({ id, text, detail: acceptance }));
}
