import { entryText } from "../documents/document.ts";
import { firstLine } from "../documents/values.ts";
import { eventsOf, type LedgerEvent } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import type { ArtifactName } from "../projects/artifacts.ts";
import type { Traced } from "../projects/entries.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { proseOf } from "../projects/prose.ts";
import { BOOKKEEPING, ofFlag, type ReviewSubject, readRound, roundFiles } from "../projects/reviews.ts";
import { validate } from "../projects/validate.ts";
import { storedMark } from "../proof/approval-marks.ts";
import { type CheckChange, describeChange, unapprovedChanges } from "../proof/approvals.ts";
import { recordedWaivers, type Waiver } from "../proof/check-plan.ts";
import { describeEvidence, type TraceNode, traceProject } from "../proof/trace.ts";
import { headCommit, tryGit } from "../workspace/git.ts";

/** All that a reviewer in a fresh context needs. */
export interface ReviewBrief {
  readonly project: string;
  readonly of: ReviewSubject;
  /** Prose sections and entries, as markdown. */
  readonly context: Readonly<Record<string, string>>;
  readonly decisions: readonly string[];
  readonly requirements: readonly string[];
  readonly tasks: readonly string[];
  readonly commits: {
    readonly base: string | null;
    readonly head: string | null;
    readonly range: string | null;
  } | null;
  readonly evidence: readonly TraceNode[];
  readonly waivers: readonly Waiver[];
  readonly changed_since_approval: readonly string[];
  readonly added_since_approval: readonly string[];
  readonly unapproved_checks: readonly CheckChange[];
  readonly approvals: readonly { readonly id: string; readonly reason: string }[];
  readonly warnings: readonly string[];
  readonly last_round: { readonly file: string; readonly verdict: string; readonly findings: string } | null;
}

const CONTEXT: readonly (readonly [ArtifactName, string])[] = [
  ["spec", "Objective"],
  ["spec", "In scope"],
  ["spec", "Out of scope"],
  ["plan", "Approach"],
  ["plan", "Global constraints"],
];

export function reviewBriefOf(files: ProjectFiles, of: ReviewSubject, cwd: string): ReviewBrief {
  files.requireDocument(of === "code" ? "plan" : of);
  const events = readLedger(files.dir);
  const trace = traceProject(files, undefined, events);
  const tasks = files.plan?.tasks ?? [];
  const markdown = (name: ArtifactName, items: readonly Traced[]): string[] =>
    items.flatMap(({ active, entry }) =>
      active ? entryText(files.requireDocument(name), entry, [...BOOKKEEPING, "status"]) : [],
    );
  const prose = CONTEXT.flatMap(([name, heading]) => {
    const document = name === "plan" && of === "spec" ? null : files.document(name);
    const text = document && proseOf(document, heading);
    return text ? [[heading, text]] : [];
  });
  const closed = roundFiles(files, of)
    .slice(-2)
    .map((file) => readRound(files, of, file))
    .findLast(({ verdict }) => verdict !== "");
  const findings = validate(files, of === "code" ? "plan" : of);
  const gated = [files.requirements, tasks].filter((items) => items.some(storedMark)).flat();
  return {
    project: files.slug,
    of,
    context: Object.fromEntries(prose),
    decisions: of === "spec" ? markdown("brainstorm", files.decisions) : [],
    requirements: markdown("spec", files.requirements),
    tasks: of === "plan" ? markdown("plan", tasks) : [],
    commits: of === "code" ? commitRange(files, events, cwd) : null,
    evidence:
      of === "code"
        ? trace.entries.filter(
            ({ status, kind, checks }) => status === "active" && (kind === "task" || checks.length > 0),
          )
        : [],
    waivers: recordedWaivers(files, tasks),
    changed_since_approval: trace.changed_since_approval,
    added_since_approval: gated.flatMap((item) => (item.active && !storedMark(item) ? item.id : [])),
    unapproved_checks: unapprovedChanges(files, events),
    approvals: eventsOf(events, "approval").flatMap(({ ids, reason }) => (reason ? { id: ids.join(), reason } : [])),
    warnings: [...findings.issues, ...findings.warnings],
    last_round: closed
      ? {
          file: files.label(closed.file),
          verdict: closed.verdict,
          findings: [closed.reason, closed.body.trim()].filter(Boolean).join("\n"),
        }
      : null,
  };
}

/** From where execution began or, for a project with no such record, from before its first commit. */
function commitRange(files: ProjectFiles, events: readonly LedgerEvent[], cwd: string): ReviewBrief["commits"] {
  const head = headCommit(cwd);
  const resolve = (revision: string): string | null =>
    tryGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
  const recorded = eventsOf(events, "phase").find(({ to }) => to === "execute")?.commit;
  let base = recorded ? resolve(recorded) : null;
  if (!base) {
    const first = tryGit(files.dir, ["log", "--format=%H", "--", "."])?.split("\n").at(-1);
    base = first ? (resolve(`${first}^`) ?? first) : null;
  }
  return { base, head, range: base && head && `${base.slice(0, 12)}..${head.slice(0, 12)}` };
}

const ASKS: Readonly<Record<ReviewSubject, string>> = {
  spec: "Find requirements that cannot be tested, that contradict a decision or the codebase, or that are missing.",
  plan: "Find requirements that no task really delivers, checks that would pass with the work undone, and wrong ordering.",
  code: "Read the change against each requirement. Passing checks show only what they test: look for what they miss.",
};

export function reviewBriefText(brief: ReviewBrief): string {
  const { project, of, commits, last_round } = brief;
  const section = (title: string, lines: readonly string[]): string =>
    lines.length > 0 ? `## ${title}\n${lines.join("\n").trimEnd()}` : "";
  const evidence = brief.evidence.flatMap(({ id, text, proof, progress, checks }) => [
    `- ${id} ${firstLine(text)}${progress ? ` [${proof ?? progress}]` : ""}`,
    ...checks.map((check) => `  - ${firstLine(check.command)}: ${describeEvidence(check.evidence)}`),
  ]);
  const range =
    commits?.range &&
    `${commits.range}\n\`git diff ${commits.base?.slice(0, 12)}\` shows it with uncommitted edits, and \`git status\` lists new files.`;
  return [
    `# Review of the ${of}: ${project}\n${ASKS[of]}\nChange nothing. Give your findings and one verdict, ready-to-merge or changes-requested, for \`specflo review done${ofFlag(of)} --verdict VERDICT --file REPORT\`.`,
    ...Object.entries(brief.context).map(([title, text]) => section(title, [text])),
    section("Decisions", brief.decisions),
    section("Requirements", brief.requirements),
    section("Tasks", brief.tasks),
    section("Commits", commits ? [range ?? "There is no commit range; review the working tree."] : []),
    section("Evidence", evidence),
    section(
      "Waivers",
      brief.waivers.map(({ id, reason }) => `- ${id}: ${firstLine(reason, 500)}`),
    ),
    section("Changed since approval", [
      ...brief.changed_since_approval.map((id) => `- ${id} was edited`),
      ...brief.added_since_approval.map((id) => `- ${id} was added`),
      ...brief.approvals.map(({ id, reason }) => `- ${id} was approved again: ${firstLine(reason, 500)}`),
      ...brief.unapproved_checks.map((change) => `- ${describeChange(change)}`),
    ]),
    section(
      "Warnings",
      brief.warnings.slice(0, 50).map((warning) => `- ${warning}`),
    ),
    section(
      "Last round",
      last_round ? [`${last_round.file}: ${last_round.verdict}`, last_round.findings.replace(/^/gm, "> ")] : [],
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}
