import { requireFieldSize } from "../documents/entry-edits.ts";
import { normalizeId } from "../documents/ids.ts";
import { encodeItems, encodeValue } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import type { EntryKind, FieldRule } from "./entry-kinds.ts";
import { isActiveEntry, unknownEntry } from "./lookup.ts";
import type { ProjectFiles } from "./project-files.ts";

/** An entry's values by flag name, `text` included, as they come from flags or a batch file. */
export type EntryInput = Readonly<Record<string, string | readonly string[] | undefined>>;

/** The same once checked: each flag that was given has a list, and references are canonical IDs. */
export type EntryValues = Readonly<Record<string, readonly string[] | undefined>>;

export const TEXT_RULE: FieldRule = {
  flag: "text",
  label: "Text",
  about: "Its title, in a sentence",
  form: "text",
  required: true,
};

const NO_KEYS: ReadonlyMap<string, string> = new Map();
const listOf = (value: EntryInput[string]): readonly string[] => (typeof value === "string" ? [value] : (value ?? []));

export function missingFlags(kind: EntryKind, input: EntryInput): string[] {
  const missing = [TEXT_RULE, ...kind.fields].filter(({ flag, required }) => required && input[flag] === undefined);
  const unproven =
    kind.name === "task" && input.verify === undefined && !listOf(input.check).some((check) => check.trim());
  return [...missing.map(({ flag }) => `--${flag}`), ...(unproven ? ["--check or --verify"] : [])];
}

/** Checks the values that were given, adding to `faults`. `pending` maps a batch's keys and new IDs to those IDs. */
export function checkInput(
  files: ProjectFiles | null,
  kind: EntryKind,
  input: EntryInput,
  faults: string[],
  pending: ReadonlyMap<string, string> = NO_KEYS,
): EntryValues {
  const values: Record<string, readonly string[]> = {};
  for (const rule of [TEXT_RULE, ...kind.fields]) {
    if (input[rule.flag] === undefined) continue;
    const { flag, form, refersTo, oneOf } = rule;
    let list = rule.joined ? [listOf(input[flag]).join(", ")] : listOf(input[flag]);
    for (const value of list) {
      const sized = attempt(() => requireFieldSize(flag, value));
      if (sized instanceof SpecfloError) faults.push(sized.message);
    }
    if (form !== "text" || oneOf) list = list.filter((value) => value.trim() !== "");
    if (refersTo) {
      const own = flag === "depends-on" ? pending : NO_KEYS;
      const words = list.flatMap((value) => (own.has(value) ? [value] : value.split(/[\s,]+/).filter(Boolean)));
      list = [...new Set(words.map((word) => own.get(word) ?? normalizeId(word)))];
      for (const id of list.filter((candidate) => !own.has(candidate))) {
        const active = files ? isActiveEntry(files, refersTo, id) : undefined;
        if (active === undefined) faults.push(unknownEntry(refersTo, id));
        else if (!active && rule.activeOnly)
          faults.push(`${id} was superseded or dropped. Name one from \`specflo ${refersTo} list\`.`);
      }
    }
    if ((form === "text" || form === "id") && list.length > 1) faults.push(`${flag} takes one value.`);
    if (rule.required && list.length === 0) faults.push(`${flag} needs a value that is not blank.`);
    if (oneOf && list.some((value) => !oneOf.includes(value)))
      faults.push(`${flag} must be one of ${oneOf.join(", ")}.`);
    if (flag === "check" && list.some((value) => value.includes("\0")))
      faults.push("A check cannot hold a NUL character.");
    values[flag] = list;
  }
  return values;
}

/** The stored form of a field's values: one string a field line, and none to leave the field out. */
export function storedForms({ form, required, otherwise }: FieldRule, list: readonly string[] = []): string[] {
  if (list.length === 0 || (list[0] === "" && !required)) return otherwise === undefined ? [] : [otherwise];
  if (form === "items") return [encodeItems(list)];
  return form === "id" || form === "ids" ? [list.join(", ")] : list.map((value) => encodeValue(value));
}

export function refuseFaults(faults: readonly string[]): void {
  if (faults.length === 0) return;
  const shown = [...faults.slice(0, 100), ...(faults.length > 100 ? [`and ${faults.length - 100} more.`] : [])];
  const list = `Nothing was written, because of ${faults.length} faults:\n${shown.map((fault) => `- ${fault}`).join("\n")}`;
  throw new SpecfloError("invalid-input", faults.length === 1 ? (faults[0] ?? "") : list);
}
