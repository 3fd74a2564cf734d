import { entryText, fieldValue } from "../documents/document.ts";
import { firstLine } from "../documents/values.ts";
import { eventsOf, type LedgerEvent } from "../ledger/events.ts";
import { executionStart, readLedger } from "../ledger/ledger.ts";
import type { ArtifactName } from "../projects/artifacts.ts";
import type { Traced } from "../projects/entries.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { proseOf } from "../projects/prose.ts";
import { BOOKKEEPING, type ReviewSubject, readRound, roundFiles } from "../projects/reviews.ts";
import { validate } from "../projects/validate.ts";
import { storedMark } from "../proof/approval-marks.ts";
import { type CheckChange, unapprovedChanges } from "../proof/approvals.ts";
import { recordedWaivers, type Waiver } from "../proof/check-plan.ts";
import { type TraceNode, traceProject } from "../proof/trace.ts";
import { tryGit } from "../workspace/git.ts";
import { resolveRevisions } from "../workspace/git-objects.ts";
import { livingToChange } from "./living-gates.ts";

/** All that a reviewer in a fresh context needs. */
export interface ReviewBrief {
  readonly project: string;
  readonly of: ReviewSubject;
  /** Prose sections and entries, as markdown. */
  readonly context: Readonly<Record<string, string>>;
  readonly decisions: readonly string[];
  readonly requirements: readonly string[];
  /** The living requirements that those change, in their present words. */
  readonly promised: readonly string[];
  readonly tasks: readonly string[];
  readonly commits: {
    readonly base: string | null;
    readonly head: string | null;
    readonly range: string | null;
  } | null;
  readonly entries: readonly TraceNode[];
  readonly waivers: readonly Waiver[];
  readonly changed_since_approval: readonly string[];
  readonly added_since_approval: readonly string[];
  readonly dropped: readonly { readonly id: string; readonly text: string; readonly reason: string }[];
  /** Decisions that replaced one which a requirement still comes from. */
  readonly overruled: readonly {
    readonly id: string;
    readonly to: string;
    readonly superseded_by: string;
    readonly text: string;
  }[];
  readonly unapproved_checks: readonly CheckChange[];
  readonly approvals: readonly { readonly id: string; readonly reason: string }[];
  readonly warnings: readonly string[];
  readonly last_round: { readonly file: string; readonly verdict: string; readonly text: string } | null;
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
      active ? entryText(files.requireDocument(name), entry, [...BOOKKEEPING, "status", "base"]) : [],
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
    promised: livingToChange(files),
    tasks: of === "plan" ? markdown("plan", tasks) : [],
    commits: of === "code" ? commitRange(files, events, cwd) : null,
    entries:
      of === "code"
        ? trace.entries.filter(
            ({ status, kind, checks }) => status === "active" && (kind === "task" || checks.length > 0),
          )
        : [],
    waivers: recordedWaivers(files, tasks),
    changed_since_approval: trace.changed_since_approval,
    added_since_approval: gated.flatMap((item) => (item.active && !storedMark(item) ? item.id : [])),
    dropped: (files.plan?.allTasks ?? []).flatMap(({ id, text, active, supersededBy, entry }) =>
      active || supersededBy ? [] : { id, text, reason: fieldValue(entry, "dropped") ?? "" },
    ),
    overruled: trace.superseded_links.flatMap(({ id, to, superseded_by }) => {
      const successor = files.decisions.find((decision) => decision.id === superseded_by);
      return successor ? { id, to, superseded_by: successor.id, text: successor.text } : [];
    }),
    unapproved_checks: unapprovedChanges(files, events),
    approvals: eventsOf(events, "approval").flatMap(({ ids, reason }) => (reason ? { id: ids.join(), reason } : [])),
    warnings: [...findings.issues, ...findings.warnings],
    last_round: closed
      ? {
          file: files.label(closed.file),
          verdict: closed.verdict,
          text: [closed.reason, closed.body.trim()].filter(Boolean).join("\n"),
        }
      : null,
  };
}

/** From where execution began or, for a project with no such record, from before its first commit. */
function commitRange(files: ProjectFiles, events: readonly LedgerEvent[], cwd: string): ReviewBrief["commits"] {
  const resolve = (...revisions: string[]): (string | undefined)[] =>
    resolveRevisions(
      cwd,
      revisions.map((revision) => `${revision}^{commit}`),
    );
  const recorded = executionStart(files.dir, events);
  const [head = null, known = null] = resolve("HEAD", ...(recorded ? [firstLine(String(recorded))] : []));
  const first = head && !known ? tryGit(files.dir, ["log", "--format=%H", "--", "."])?.split("\n").at(-1) : null;
  const base = first ? (resolve(`${first}^`)[0] ?? first) : known;
  return { base, head, range: base && head && `${base.slice(0, 12)}..${head.slice(0, 12)}` };
}
