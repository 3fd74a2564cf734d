import { attempt, SpecfloError } from "../errors.ts";
import { hasMarkers, linesOf } from "./conflicts.ts";
import type { Issue } from "./findings.ts";
import { isOutlined, type Layout } from "./layout.ts";
import { documentOf, repeatedSettings } from "./outline.ts";

/** The marks of an unfinished merge in one file: conflict markers, or else each ID or key that it has twice. */
export function damageOf({ roleOf }: Layout, path: string, text: string): Issue[] {
  const role = roleOf(path);
  const document =
    role === "config" || role === "contract" || !isOutlined(role) ? null : attempt(() => documentOf(role, text, path));
  if (!document || document instanceof SpecfloError) {
    const hunks = hasMarkers(text) ? linesOf(text).filter(hasMarkers).slice(0, 1) : [];
    const message = "both sides changed this. Settle the conflict by hand, then run `specflo repair` again.";
    if (hunks.length > 0 || role !== "config") return hunks.map((near) => ({ path, near, message }));
  }
  const [entries, bodyStart] =
    document && "entries" in document ? [document.entries, document.bodyStart] : [[], text.length];
  const seen = new Set<string>();
  const twice = entries.filter(({ id }) => seen.size === seen.add(id).size);
  return [
    ...twice.map(({ id, start, bodyStart: end }) => ({
      path,
      near: text.slice(start, end),
      message: `${id} is defined twice, and git's history does not show which one each citation means. If the clone is shallow, run \`git fetch --unshallow\` and repair again. Otherwise renumber or delete one by hand.`,
    })),
    ...repeatedSettings(text.slice(0, bodyStart)).map(([key, near]) => ({
      path,
      near,
      message: `the key ${key} appears twice. Delete one of the two.`,
    })),
  ];
}
