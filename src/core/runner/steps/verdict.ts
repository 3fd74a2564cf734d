import * as t from "typanion";
import { decodeLine } from "../../agents/json-lines.ts";
import { SpecfloError } from "../../errors.ts";
import { addEntries } from "../../projects/add-entries.ts";
import { parseBatch } from "../../projects/batch.ts";
import type { ProjectDraft } from "../../projects/draft.ts";
import { ENTRY_KINDS } from "../../projects/entry-kinds.ts";
import { validate } from "../../projects/validate.ts";

export interface Judgement {
  readonly verdict: "ready-to-merge" | "changes-requested";
  readonly findings: readonly Readonly<Record<string, unknown>>[];
}

const unusable = (message: string): SpecfloError => new SpecfloError("invalid-input", message);

/** The last JSON object that starts a line and has a verdict. Prose is never searched for one. */
export function parseVerdict(reply: string): Judgement {
  const starts = [...reply.matchAll(/^[ \t]*\{/gm)].map(({ index }) => index).slice(-200);
  const ends = [...reply.matchAll(/\}[ \t`]*\r?$/gm)].map(({ index }) => index + 1).slice(-200);
  for (const end of ends.toReversed()) {
    const value = starts.map((start) => decodeLine(reply.slice(start, end))).find((each) => each?.verdict);
    if (!value) continue;
    const verdict = String(value.verdict).trim().toLowerCase().replace(/[ _]/g, "-");
    if (verdict !== "ready-to-merge" && verdict !== "changes-requested") {
      throw unusable("The verdict must be ready-to-merge or changes-requested.");
    }
    const findings = value.findings ?? [];
    return { verdict, findings: t.isArray(t.isRecord(t.isUnknown()))(findings) ? findings : [] };
  }
  throw unusable("It has no JSON block with a verdict.");
}

/** Only these keys are taken, so that a finding cannot supersede a task and its checks. */
export function addTasksFor(draft: ProjectDraft, findings: Judgement["findings"]): string[] {
  if (findings.length === 0) throw unusable("It asks for changes, but its JSON lists no finding.");
  const items = findings.map(({ text, acceptance, check, from, files }) => {
    const verify = check ? undefined : "A person confirms that the finding is mended";
    return { text, acceptance: acceptance ?? text, check, verify, from, files };
  });
  const before = validate(draft, "plan").issues.length;
  const added = addEntries(draft, ENTRY_KINDS.task, parseBatch(JSON.stringify(items), "findings", ENTRY_KINDS.task));
  const { issues } = validate(draft, "plan");
  if (issues.length > before) throw unusable(`As tasks, its findings would not be valid:\n${issues.join("\n")}`);
  return added.map(({ id }) => id);
}
