import { eventsOf, type LedgerEvent } from "../../ledger/events.ts";
import type { Usage } from "../../ledger/run-events.ts";
import { formatCost, type RunHistory } from "../../ledger/run-history.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import { REVIEW_SUBJECTS, roundFile } from "../../projects/reviews.ts";
import { standingEntries } from "../../projects/supersession.ts";
import { describeEvidence, type TraceNode } from "../../proof/trace.ts";
import { formatDuration } from "../../workspace/duration.ts";
import { plain, table } from "./markdown.ts";

export function built(entries: readonly TraceNode[], { tasks }: RunHistory): string[] {
  const rows = entries.flatMap(({ id, text, progress, proof }) => {
    const history = tasks.get(id);
    if (progress !== "done") return [];
    if (!history?.commit) return [[id, plain(text), proof ?? "", "not by a run", "", "", ""]];
    const { commit, attempts, agent_ms, usage } = history;
    const spent = [String(attempts), formatDuration(agent_ms), formatCost(usage.cost_usd)];
    return [[id, plain(text), proof ?? "", plain(commit.slice(0, 7)), ...spent]];
  });
  return table(["Task", "Title", "Proof", "Commit", "Attempts", "Agent time", "Cost"], rows);
}

export function evidence(files: ProjectFiles, entries: readonly TraceNode[]): string[] {
  const standing = standingEntries(files.requirements);
  const checkLines = ({ id, checks }: TraceNode): string[] =>
    checks.length === 0
      ? [`  - ${id} has no check`]
      : checks.map(({ command, evidence: last }) => `  - ${id}, ${plain(command)}: ${plain(describeEvidence(last))}`);
  return entries
    .filter(({ kind }) => kind === "requirement")
    .flatMap((requirement) => {
      const tasks = entries.filter(
        ({ kind, from }) => kind === "task" && from.some((id) => standing(id)?.id === requirement.id),
      );
      const done = tasks.filter(({ progress }) => progress === "done").length;
      return [
        `- ${requirement.id} ${plain(requirement.text)} (${done} of ${tasks.length} tasks done)`,
        ...(requirement.checks.length > 0 ? checkLines(requirement) : []),
        ...tasks.flatMap(checkLines),
      ];
    });
}

export function reviews(events: readonly LedgerEvent[]): string[] {
  return eventsOf(events, "verdict").flatMap(({ of, round, verdict }) => {
    const subject = REVIEW_SUBJECTS.find((known) => known === of);
    const file = subject && roundFile(subject, Number(round));
    return file ? `- Round ${Number(round)} of the ${subject}: ${plain(String(verdict))} ([${file}](${file}))` : [];
  });
}

export function keptWork({ steps }: RunHistory): string[] {
  const rows = steps.flatMap(({ step, ids, detail }) =>
    step === "set-aside" ? [[ids[0] ?? "", detail.why, detail.ref].map((cell) => plain(cell))] : [],
  );
  return table(["Task", "Why", "Ref"], rows);
}

export function spending({ roles, runs, usage }: RunHistory): string[] {
  const cells = ({ input_tokens, output_tokens, cost_usd }: Usage): string[] => [
    ...[input_tokens, output_tokens].map(String),
    formatCost(cost_usd),
  ];
  const time = runs.reduce((sum, run) => sum + (run.stop?.duration_ms ?? run.duration_ms), 0);
  const steps = [...roles.values()].reduce((sum, role) => sum + role.steps, 0);
  return table(
    ["Role", "Steps", "Time", "Tokens in", "Tokens out", "Cost"],
    [
      ...[...roles].map(([name, role]) => [
        plain(name),
        String(role.steps),
        formatDuration(role.agent_ms),
        ...cells(role.usage),
      ]),
      [
        `All, by the clock, in ${runs.length} run${runs.length === 1 ? "" : "s"}`,
        String(steps),
        formatDuration(time),
        ...cells(usage),
      ],
    ],
  );
}
