import * as t from "typanion";
import { outputOf } from "../../core/release/replace-binary.ts";
import type { NamedFinding } from "./examine.ts";

/** The rows for what specflo copies out of its binary. */
const COPIED = ["skills", "extension"];

const isFinding = t.isPartial({
  name: t.isString(),
  status: t.isEnum(["ok", "warning", "fault"] as const),
  message: t.isString(),
  fix: t.isNullable(t.isString()),
});
const isReport = t.isPartial({ findings: t.isArray(isFinding) });

/** Only the new binary knows what it embeds, so it is the one to ask. Null if it gave no answer. */
export function leftBehindBy(binary: string): NamedFinding[] | null {
  try {
    const { findings } = t.as(JSON.parse(outputOf(binary, ["doctor", "--json"]) ?? ""), isReport, { throw: true });
    return findings.filter(({ name, status }) => status !== "ok" && COPIED.includes(name));
  } catch {
    return null;
  }
}
