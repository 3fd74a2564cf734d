import { firstLine } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import type { NewEntry } from "../projects/batch.ts";
import { checkInput, refuseFaults } from "../projects/entry-input.ts";
import { ENTRY_KINDS, type EntryKind } from "../projects/entry-kinds.ts";
import { cannotFail } from "../projects/weak-checks.ts";
import { loadWorkspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import { LivingDraft } from "./area-edits.ts";
import { typedArea } from "./area-name.ts";

const OWN_FLAGS = ["acceptance", "check", "area", "scenario", "files"];

/** A requirement with no project: nothing to derive from, and no slug to stand in for its area. */
export const LIVING_KIND: EntryKind = {
  ...ENTRY_KINDS.requirement,
  fields: ENTRY_KINDS.requirement.fields
    .filter(({ flag }) => OWN_FLAGS.includes(flag))
    .map((rule) => (rule.flag === "area" ? { ...rule, about: "The living spec that it joins", required: true } : rule)),
};

export interface AddedLiving {
  readonly added: readonly { readonly id: string; readonly area: string; readonly file: string }[];
  readonly notes: readonly string[];
}

/** Adds all of them or none, and runs nothing. */
export function addLiving(root: string, entries: readonly NewEntry[]): AddedLiving {
  return transact(root, () => {
    const workspace = loadWorkspace(root);
    const living = new LivingDraft(workspace);
    const [faults, notes]: [string[], string[]] = [[], []];
    const added = entries.flatMap(({ input, place, faults: given = [] }) => {
      const own = [...given];
      const values = checkInput(null, LIVING_KIND, input, own);
      const [text = "", acceptance = "", typed = ""] = [values.text?.[0], values.acceptance?.[0], values.area?.[0]];
      const { scenario: scenarios = [], check: checks = [], files = [] } = values;
      for (const check of checks.filter(cannotFail)) {
        const list = workspace.config.require_checks ? own : notes;
        list.push(`This check cannot fail, so it proves nothing: ${firstLine(check)}`);
      }
      const result = attempt(() => {
        if (own.length > 0) return [];
        const area = typedArea(typed);
        const id = living.add(area, { text, acceptance, scenarios, checks, files: files.filter(Boolean) });
        return [{ id, area, file: living.open(area) }];
      });
      if (result instanceof SpecfloError) own.push(result.message);
      faults.push(...own.map((fault) => (place ? `${place}: ${fault}` : fault)));
      return result instanceof SpecfloError ? [] : result;
    });
    refuseFaults(faults);
    return { edits: living.edits(), result: { added, notes } };
  });
}
