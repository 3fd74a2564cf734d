import { attempt, SpecfloError } from "../errors.ts";
import { hasMarkers, linesOf } from "./conflicts.ts";
import type { Issue } from "./findings.ts";
import { isOutlined, type Layout } from "./layout.ts";
import { documentOf, repeatedSettings } from "./outline.ts";

const CONFLICT = "both sides changed this. Settle the conflict by hand, then run `specflo repair` again.";
const DOUBLE_ID =
  "is defined twice, and git's history does not show which one each citation means. If the clone is shallow, run `git fetch --unshallow` and repair again. Otherwise renumber or delete one by hand.";

/** The marks of an unfinished merge in one file: conflict markers, or else each ID or key that it has twice. */
export function damageOf({ roleOf }: Layout, path: string, text: string): Issue[] {
  const role = roleOf(path);
  const markers = (): Issue[] =>
    hasMarkers(text) ? [{ path, near: linesOf(text).find(hasMarkers), message: CONFLICT }] : [];
  const doubleKeys = (yaml: string): Issue[] =>
    repeatedSettings(yaml).map(([key, near]) => ({
      path,
      near,
      message: `the key ${key} appears twice. Delete one of the two.`,
    }));
  if (role === "config") return hasMarkers(text) ? markers() : doubleKeys(text);
  if (role === "contract" || !isOutlined(role)) return markers();
  const document = attempt(() => documentOf(role, text, path));
  if (document instanceof SpecfloError) return markers();

  const seen = new Set<string>();
  const doubleIds = document.entries
    .filter(({ id }) => seen.size === seen.add(id).size)
    .map(({ id, start, bodyStart }) => ({ path, near: text.slice(start, bodyStart), message: `${id} ${DOUBLE_ID}` }));
  return [...doubleIds, ...doubleKeys(text.slice(0, document.bodyStart))];
}
