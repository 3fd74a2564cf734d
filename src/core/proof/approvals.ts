import { requireFieldSize, setField } from "../documents/entry-edits.ts";
import { fingerprint } from "../documents/fingerprint.ts";
import { normalizeId } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import { type LedgerEvent, SUITE_ID } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import type { ArtifactName } from "../projects/artifacts.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import { ENTRY_KINDS } from "../projects/entry-kinds.ts";
import { findEntry, kindOfId, tracedOfKind } from "../projects/lookup.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { followSupersession } from "../projects/supersession.ts";
import { approvalMark, approvedCheckPrints, approvedSuitePrints, SUITE_APPROVAL_KEY } from "./approval-marks.ts";

/** A check that the project was held to and that no longer runs. */
export interface CheckChange {
  readonly id: string;
  readonly how: "changed" | "dropped" | "superseded";
  readonly old: readonly string[];
  readonly new: readonly string[];
}

const suiteCommands = ({ workspace }: ProjectFiles): string[] =>
  workspace.config.test_command === null ? [] : [workspace.config.test_command];

/** A gate only ever adds to the approved checks, so going back and passing it again excuses no rewritten one. */
export function approveAtGate(draft: ProjectDraft, gate: ArtifactName): void {
  const kind = ({ brainstorm: "decision", spec: "requirement", plan: "task" } as const)[gate];
  const items = tracedOfKind(draft, kind).filter(({ active }) => active);
  const document = draft.requireDocument(gate);
  const splices = items.flatMap((item) => {
    const prints = new Set([...approvalMark(item).split(" "), ...approvedCheckPrints(item)]);
    return setField(document, item.entry, "Approved", [...prints].join(" "));
  });
  draft.splice(gate, splices, { keys: { status: "complete" } });

  const checked = items.filter(({ checks }) => checks.length > 0).map(({ id, checks }) => ({ id, checks }));
  const suite = gate === "plan" ? suiteCommands(draft) : [];
  if (suite.length > 0) {
    checked.push({ id: SUITE_ID, checks: suite });
    const prints = new Set([...approvedSuitePrints(draft), ...suite.map(fingerprint)]);
    draft.setProject({ [SUITE_APPROVAL_KEY]: [...prints].join(" ") });
  }
  if (checked.length === 0) return;
  draft.record({
    event: "approval",
    gate,
    ids: checked.map(({ id }) => id),
    checks: checked.map(({ checks }) => checks),
  });
}

/** The checks that must still run at completion: those approved, and those that were run once work had begun. */
function bindingChecks(events: readonly LedgerEvent[], only?: readonly string[]): Map<string, string[]> {
  const binding = new Map<string, string[]>();
  const started = new Set<string>();
  const bind = (id: string, check: string): void => {
    if (only && !only.includes(id)) return;
    const bound = binding.get(id);
    if (!bound) binding.set(id, [check]);
    else if (!bound.includes(check)) bound.push(check);
  };
  for (const event of events) {
    if (event.event === "approval") {
      for (const [index, id] of event.ids.entries()) {
        if (event.gate === undefined) binding.delete(id);
        for (const check of event.checks[index] ?? []) bind(id, check);
      }
    } else if (event.event === "transition") {
      if (event.to === "in_progress") for (const id of event.ids) started.add(id);
    } else if (event.event === "check") {
      for (const id of event.ids)
        if (event.phase === "execute" || started.has(id)) bind(event.suite ? SUITE_ID : id, event.command);
    }
  }
  return binding;
}

/** Judged by the ledger and by the `Approved` fields both, so that deleting one of them hides nothing. */
export function unapprovedChanges(
  files: ProjectFiles,
  events: readonly LedgerEvent[] = readLedger(files.dir),
  only?: readonly string[],
): CheckChange[] {
  const binding = bindingChecks(events, only);
  const ids = only ?? new Set([...files.traced.map(({ id }) => id), ...binding.keys(), SUITE_ID]);
  const find = files.finder();
  const standing = followSupersession(find);
  const changes: CheckChange[] = [];
  for (const id of ids) {
    const item = find(id);
    const current = id === SUITE_ID ? suiteCommands(files) : (standing(id)?.checks ?? []);
    const bound = binding.get(id) ?? [];
    const prints = id === SUITE_ID ? approvedSuitePrints(files) : item ? approvedCheckPrints(item) : [];
    const old = bound.filter((check) => !current.includes(check));
    const accounted = current.concat(old).map(fingerprint);
    for (const print of prints) if (!accounted.includes(print)) old.push(`(not in the ledger: ${print})`);
    if (old.length === 0) continue;
    changes.push({
      id,
      how: item?.supersededBy ? "superseded" : current.length > 0 ? "changed" : "dropped",
      old,
      new: current,
    });
  }
  return changes;
}

export function unapprovedChange(files: ProjectFiles, id: string): CheckChange | undefined {
  return unapprovedChanges(files, readLedger(files.dir), [id])[0];
}

export function describeChange({ id, how, old, new: current }: CheckChange): string {
  const list = (checks: readonly string[]): string =>
    checks.map((check) => firstLine(check, 500)).join(" ; ") || "(none)";
  return [
    `${id}: a check was ${how} after approval.`,
    `  old: ${list(old)}`,
    `  new: ${list(current)}`,
    `  Put it back, or ask a person to run \`specflo approve ${id} --reason TEXT\`.`,
  ].join("\n");
}

/** Approvals and waivers are a person's call. `specflo run` marks every process that it starts. */
export function requirePerson(what: string, reason: string): void {
  if (process.env.SPECFLO_UNATTENDED) {
    throw new SpecfloError(
      "needs-person",
      `An unattended run cannot give ${what}. Block the task and say why instead.`,
    );
  }
  if (requireFieldSize("The reason", reason).trim() === "")
    throw new SpecfloError("invalid-input", `Give a reason for ${what}.`);
}

/** Records that a person accepts an entry, or `test_command`, as it now stands. */
export function approve(
  draft: ProjectDraft,
  typed: string,
  reason: string,
): { id: string; old: readonly string[]; new: readonly string[] } {
  requirePerson("an approval", reason);
  const isSuite = typed.toLowerCase().replace("-", "_") === SUITE_ID;
  const id = isSuite ? SUITE_ID : normalizeId(typed);
  const change = unapprovedChange(draft, id);
  let checks: readonly string[] = [];
  if (isSuite) {
    checks = suiteCommands(draft);
    draft.setProject({ [SUITE_APPROVAL_KEY]: checks.map(fingerprint)[0] });
  } else if (!change || draft.traced.some((item) => item.id === id)) {
    const item = findEntry(draft, kindOfId(id), id);
    const { artifact } = ENTRY_KINDS[kindOfId(id)];
    checks = item.active ? item.checks : (change?.new ?? []);
    draft.splice(
      artifact,
      setField(draft.requireDocument(artifact), item.entry, "Approved", item.active ? approvalMark(item) : null),
    );
  }
  draft.record({ event: "approval", ids: [id], checks: [checks], reason });
  return { id, old: change?.old ?? [], new: checks };
}
