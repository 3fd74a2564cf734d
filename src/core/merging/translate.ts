// Rewrites one version of a file in the final numbering. No line is added or removed.

import { readTraced } from "../projects/entries.ts";
import { contentHash } from "../projects/reviews.ts";
import { approvalMark } from "../proof/approval-marks.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { linesOf } from "./conflicts.ts";
import { type Block, blocksByKey, type Outline, type Part, partsByName } from "./outline.ts";
import { referencesIn, renamedIn, replaceReferences } from "./references.ts";
import { TreeProject } from "./tree-project.ts";

export type Renames = ReadonlyMap<string, string>;

/** With `inherited`, the lines and citations that were there already are left as they are. */
export function translate(outline: Outline, renames: Renames, inherited?: Outline): Outline {
  if (renames.size === 0) return outline;
  const older = blocksByKey(inherited);
  return outline.map((block) => {
    if (block.parts.every(([name, text]) => referencesIn(name, text).isDisjointFrom(renames))) return block;
    const oldParts = partsByName(older.get(block.key));
    const translatePart = ([name, text]: Part): Part => {
      const old = oldParts.get(name) ?? "";
      const [oldLines, lines] = [new Set(linesOf(old)), linesOf(text)];
      const edited = referencesIn(name, [...oldLines.difference(new Set(lines))].join(""));
      const rename = (id: string): string | undefined => (edited.has(id) ? undefined : renames.get(id));
      return [name, lines.map((line) => (oldLines.has(line) ? line : replaceReferences(name, line, rename))).join("")];
    };
    const parts = block.parts.map(translatePart);
    return { ...block, parts: Bun.deepEquals(parts, block.parts) ? parts : keepApproval(block, parts, renames) };
  });
}

/** An approval covers the title and the acceptance, and still holds when only an ID in them has moved. */
function keepApproval({ entry }: Block, parts: readonly Part[], renames: Renames): readonly Part[] {
  if (!entry) return parts;
  const item = { ...readTraced(entry), checks: [] };
  const moved = { ...item, text: renamedIn(item.text, renames), acceptance: renamedIn(item.acceptance, renames) };
  return parts.map(([name, text]) => [
    name,
    name === "approved" ? text.replace(approvalMark(item), approvalMark(moved)) : text,
  ]);
}

/** Likewise for a round that judged `before`: it has judged `after` too, which differs only in its numbers. */
export function keepVerdict(
  round: Outline,
  of: "spec" | "plan",
  texts: { readonly before: string; readonly after: string },
  workspace: Workspace,
): Outline {
  if (texts.before === texts.after) return round;
  const hashOf = (text: string): string =>
    contentHash(new TreeProject(workspace, ".", new Map([[`${of}.md`, text]])), of);
  const [before, after] = [hashOf(texts.before), hashOf(texts.after)];
  const rehash = ([name, text]: Part): Part => [
    name,
    name === "content" && text.includes(before) ? `content: '${after}'\n` : text,
  ];
  return round.map((block) => ({ ...block, parts: block.parts.map(rehash) }));
}
