import type { LedgerEvent } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import { affectedBy } from "../projects/dependencies.ts";
import type { Traced } from "../projects/entries.ts";
import type { KindName } from "../projects/entry-kinds.ts";
import { findEntry, kindOfId } from "../projects/lookup.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { followSupersession } from "../projects/supersession.ts";
import { changedSinceApproval } from "./approval-marks.ts";
import { type Evidence, evidenceIndex } from "./evidence.ts";
import { commandsOf, type Proof, proofOf } from "./proof-state.ts";

export interface TraceNode {
  readonly id: string;
  readonly kind: KindName;
  readonly text: string;
  readonly status: "active" | "superseded";
  readonly from: readonly string[];
  readonly depends_on: readonly string[];
  readonly changed: boolean;
  readonly progress: string | null;
  readonly proof: Proof | null;
  readonly checks: readonly { readonly command: string; readonly evidence: Evidence | null }[];
}

export interface BrokenLink {
  readonly id: string;
  readonly to: string;
  readonly superseded_by: string | null;
}

/** Decision to requirement to task to check to evidence. */
export interface Trace {
  readonly entries: readonly TraceNode[];
  /** Active entries that nothing follows from, or that follow from nothing. */
  readonly orphans: readonly { readonly id: string; readonly lacks: KindName }[];
  readonly superseded_links: readonly BrokenLink[];
  readonly dangling_links: readonly BrokenLink[];
  readonly changed_since_approval: readonly string[];
  /** With an ID: that entry, and everything that depends on it. */
  readonly id?: string;
  readonly dependents?: readonly string[];
}

export const EMPTY_TRACE: Trace = {
  entries: [],
  orphans: [],
  superseded_links: [],
  dangling_links: [],
  changed_since_approval: [],
};

export function traceProject(
  files: ProjectFiles,
  typed?: string,
  events: readonly LedgerEvent[] = readLedger(files.dir),
): Trace {
  const suite = files.workspace.config.test_command;
  const evidenceFor = evidenceIndex(events);
  const changed = new Set(changedSinceApproval(files));
  const node = (item: Traced, kind: KindName, task?: Task): TraceNode => ({
    id: item.id,
    kind,
    text: item.text,
    status: item.active ? "active" : "superseded",
    from: item.from,
    depends_on: task?.dependsOn ?? [],
    changed: changed.has(item.id),
    progress: task?.progress ?? null,
    proof: task ? proofOf(task, suite) : null,
    checks: (task ? commandsOf(task, suite) : item.checks).map((command) => ({
      command,
      // A requirement often shares its check with a task, and a run for either is a run.
      evidence: evidenceFor(task ? item.id : null, command),
    })),
  });
  const all = [
    ...files.decisions.map((item) => node(item, "decision")),
    ...files.requirements.map((item) => node(item, "requirement")),
    ...(files.plan?.allTasks ?? []).map((task) => node(task, "task", task)),
  ];

  const id = typed === undefined ? undefined : findEntry(files, kindOfId(typed), typed).id;
  const dependents = id === undefined ? undefined : affectedBy(files, [id]);
  const shown = id === undefined ? null : new Set([id, ...(dependents ?? [])]);
  const entries = shown ? all.filter((entry) => shown.has(entry.id)) : all;
  const active = entries.filter(({ status }) => status === "active");

  const find = files.finder();
  const standing = followSupersession(find);
  const links: BrokenLink[] = [];
  const link = (from: string, to: string): unknown =>
    find(to)?.active || links.push({ id: from, to, superseded_by: standing(to)?.id ?? null });
  for (const entry of active) {
    for (const to of entry.from) link(entry.id, to);
    for (const to of entry.depends_on) link(entry.id, to);
  }
  const followed = new Set<string | undefined>();
  for (const { status, from } of all) if (status === "active") for (const to of from) followed.add(standing(to)?.id);
  return {
    entries,
    orphans: active.flatMap((entry) =>
      lacking(entry, followed.has(entry.id)).map((lacks) => ({ id: entry.id, lacks })),
    ),
    superseded_links: links.filter(({ to }) => find(to)),
    dangling_links: links.filter(({ to }) => !find(to)),
    changed_since_approval: [...changed].filter((changedId) => shown?.has(changedId) ?? true),
    id,
    dependents,
  };
}

function lacking({ kind, from }: TraceNode, followed: boolean): KindName[] {
  if (kind === "decision") return followed ? [] : ["requirement"];
  if (kind === "task") return from.length > 0 ? [] : ["requirement"];
  return [...(from.length > 0 ? [] : (["decision"] as const)), ...(followed ? [] : (["task"] as const))];
}

export function describeEvidence(evidence: Evidence | null): string {
  if (!evidence) return "not run";
  const result = evidence.red_then_green ? "red then green" : evidence.passed ? "passed" : "FAILED";
  return `${result} ${evidence.at.slice(0, 10)}${evidence.commit ? ` at ${String(evidence.commit).slice(0, 7)}` : ""}`;
}
