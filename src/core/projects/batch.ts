import * as t from "typanion";
import { firstLine } from "../documents/values.ts";
import { readYaml } from "../documents/yaml-read.ts";
import { SpecfloError } from "../errors.ts";
import { type EntryInput, missingFlags, TEXT_RULE } from "./entry-input.ts";
import type { EntryKind } from "./entry-kinds.ts";

/** An entry to add, with what was wrong in the way it was written. */
export interface NewEntry {
  readonly input: EntryInput;
  /** How messages name it, when it comes from a batch. */
  readonly place?: string;
  readonly faults?: readonly string[];
}

/** Reads a YAML or JSON list whose keys are flag names. Every scalar stays as typed, so `1.10` and `no` are text. */
export function parseBatch(text: string, file: string, kind: EntryKind): NewEntry[] {
  const items = parseJson(text) ?? readYaml(text, { file }, "failsafe");
  if (!Array.isArray(items) || items.length === 0) {
    throw new SpecfloError(
      "invalid-input",
      `${file} must hold a list of ${kind.name}s, each starting \`- text: ...\`.`,
    );
  }
  const flags = ["key", ...[TEXT_RULE, ...kind.fields].map(({ flag }) => flag)];
  const isItem = t.isRecord(t.isUnknown());
  const isScalar = t.isOneOf([t.isString(), t.isNumber(), t.isBoolean()]);

  return items.map((item: unknown, index) => {
    const place = `item ${index + 1}`;
    if (Array.isArray(item) || !isItem(item)) return { input: {}, place, faults: ["expected `key: value` pairs."] };
    const input: Record<string, string[]> = {};
    const faults: string[] = [];
    const given: Record<string, string> = {};
    for (const [typed, value] of Object.entries(item)) {
      if (value === null) continue;
      const flag = typed.toLowerCase().trim().replace(/^--/, "").replace(/[_ ]/g, "-");
      const list: unknown[] = Array.isArray(value) ? value : [value];
      if (!flags.includes(flag)) faults.push(`unknown key ${firstLine(typed, 40)}. Known: ${flags.join(", ")}.`);
      else if (!list.every((part) => isScalar(part)))
        faults.push(`${flag} must be text. Put it in quotes if it holds ": ".`);
      else input[flag] = list.map(String);
      given[flag] = input[flag]?.join("") ?? "malformed";
    }
    const missing = missingFlags(kind, given);
    if (missing.length > 0) faults.push(`missing ${missing.join(", ").replaceAll("--", "")}.`);
    return { input, faults, place: input.key ? `${place} (${firstLine(input.key.join(), 40)})` : place };
  });
}

/** JSON's `null` would be the text "null" to the YAML reader, which is also far slower on a large plan. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
