import { distance } from "fastest-levenshtein";
import type { Document } from "../documents/document.ts";
import { lineAt } from "../documents/lines.ts";
import { unreadable } from "../errors.ts";

const isNearCheck = (key: string): boolean => key !== "check" && key[0] === "c" && distance(key, "check") <= 1;

/** Refuses slips of the hand after which a check would silently stop running, or a field would hide another. */
export function refuseSlips({ file, text, entries }: Document): void {
  for (const { id, fields } of entries) {
    let [acceptances, lists] = [0, 0];
    for (const { key, start } of fields) {
      let fault: string | null = null;
      if (key === "acceptance" && acceptances++ > 0)
        fault = "a second Acceptance. Join them, or mend the heading above";
      else if (key === "files" && lists++ > 0) fault = "a second Files line. Join them with a comma";
      else if (isNearCheck(key))
        fault = `the field "${key}", which would never run. Write Check, once for each command`;
      if (fault) throw unreadable(file, lineAt(text, start), `${id} has ${fault}.`);
    }
  }
}
