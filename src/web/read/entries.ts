import type { Document, Entry } from "../../core/documents/document.ts";
import { decodeValue } from "../../core/documents/values.ts";
import type { LedgerEvent } from "../../core/ledger/events.ts";
import { ARTIFACT_NAMES } from "../../core/projects/artifacts.ts";
import { claimOf } from "../../core/projects/claims.ts";
import { dependentEdges } from "../../core/projects/dependencies.ts";
import type { Task } from "../../core/projects/plan.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { scheduleOf } from "../../core/projects/schedule.ts";
import { blockedReason } from "../../core/projects/task-state.ts";
import type { Evidence } from "../../core/proof/evidence.ts";
import { describeEvidence, type Trace, traceProject } from "../../core/proof/trace.ts";
import type { CheckView, EntryView, TaskState } from "../model.ts";
import { type Redact, renderInline, renderMarkdown } from "./markdown.ts";

/** Fields that the page shows in a form of its own, or that hold only fingerprints. */
const SHOWN_ELSEWHERE = new Set(["check", "progress", "proof", "approved", "base"]);

function checkView(command: string, evidence: Evidence | null): CheckView {
  const result = evidence ? (evidence.passed ? "passed" : "failed") : "not-run";
  return { command, result, evidence: describeEvidence(evidence) };
}

/** Every entry of a project, in the order of its files. */
export function entryViews(files: ProjectFiles, events: readonly LedgerEvent[], redact: Redact): EntryView[] {
  const trace = traceProject(files, undefined, events);
  const nodes = new Map(trace.entries.map((node) => [node.id, node]));
  const [dependents, remarks] = [dependentEdges(files), remarksOf(trace)];
  const { plan } = files;
  const ready = new Set(plan ? scheduleOf(plan).ready : []);
  const now = new Date();

  const view = (document: Document, entry: Entry): EntryView => {
    const { id } = entry;
    const [node, task] = [nodes.get(id), plan?.byId.get(id)];
    const claim = task && claimOf(task, now);
    return {
      id,
      kind: node?.kind ?? "milestone",
      title: entry.title,
      active: node?.status !== "superseded",
      ...entryContent(document, entry, redact),
      from: node?.from ?? [],
      depends_on: node?.depends_on ?? [],
      dependents: dependents.get(id) ?? [],
      checks: node?.checks.map(({ command, evidence }) => checkView(command, evidence)) ?? [],
      remarks: remarks.get(id)?.map(({ text }) => text) ?? [],
      state: task && (ready.has(task) ? "ready" : stateOf(task)),
      proof: node?.proof ?? undefined,
      milestone: task?.milestone ?? undefined,
      note: claim ? `${claim.by}${claim.lapsed ? " (claim lapsed)" : ""}` : (task && blockedReason(task)) || undefined,
    };
  };
  return ARTIFACT_NAMES.flatMap((name) => {
    const document = files.document(name);
    return document?.entries.map((entry) => view(document, entry)) ?? [];
  });
}

function stateOf({ progress }: Task): TaskState {
  return (["in_progress", "blocked", "done"] as const).find((state) => state === progress) ?? "pending";
}

function entryContent({ text }: Document, entry: Entry, redact: Redact): Pick<EntryView, "fields" | "body"> {
  const fields: EntryView["fields"][number][] = [];
  let [rest, at] = ["", entry.bodyStart];
  for (const { key, stored, start, end } of entry.fields) {
    rest += text.slice(at, start);
    at = end;
    if (stored === "" || SHOWN_ELSEWHERE.has(key) || (key === "status" && stored === "active")) continue;
    const line = text.slice(start, end);
    // In `- Password: ...` only the label marks the value as a secret, so such a line stays whole, in the body.
    if (redact(line) !== line) rest += line;
    else fields.push([key, key === "files" ? [decodeValue(stored)] : renderInline(decodeValue(stored), redact)]);
  }
  return { fields, body: renderMarkdown(rest + text.slice(at, entry.end), redact) };
}

function remarksOf(trace: Trace): Map<string, { text: string }[]> {
  const remarks = [
    ...trace.changed_since_approval.map((id) => ({ id, text: "Changed since approval" })),
    ...trace.orphans.map(({ id, lacks }) => ({ id, text: `Has no ${lacks}` })),
    ...trace.superseded_links.map(({ id, to }) => ({ id, text: `Links to the superseded ${to}` })),
    ...trace.dangling_links.map(({ id, to }) => ({ id, text: `Links to ${to}, which does not exist` })),
  ];
  return Map.groupBy(remarks, ({ id }) => id);
}
