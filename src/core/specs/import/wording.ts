import { versionOf } from "../area.ts";
import type { Wording } from "./model.ts";

/** Checks and files are left out, since no source has any. */
export function sameWording(a: Wording, b: Wording): boolean {
  const [first, second] = [a, b].map(({ acceptance, scenarios }) =>
    versionOf({ text: "", acceptance, scenarios, checks: [], files: [] }),
  );
  return first === second;
}
