import { fieldValue } from "../../documents/document.ts";
import { requireFieldSize, textField } from "../../documents/entry-edits.ts";
import { parseDocument } from "../../documents/parse.ts";
import { attempt, SpecfloError } from "../../errors.ts";
import type { LivingDraft } from "../area-edits.ts";
import type { SourceArea, SourceRequirement } from "./model.ts";
import { sameWording } from "./wording.ts";

export interface StagedArea {
  readonly added: readonly SourceRequirement[];
  /** Living requirements, not from this spec, that have the title of one of its own and other words. */
  readonly clashes: readonly string[];
}

/**
 * Stages the requirements of a standing spec that the area does not have yet. One that came in before
 * is known by its `Imported` field, even if it has since been retitled or removed.
 */
export function stageArea(living: LivingDraft, { name, prose, requirements }: SourceArea, origin: string): StagedArea {
  const present = living.area(name)?.requirements ?? [];
  const origins = new Set(present.map(({ entry }) => fieldValue(entry, "imported")));
  const byTitle = new Map(present.map((item) => [item.text, item]));
  const unknown = requirements.filter(({ key }) => !origins.has(`${origin}#${key}`));
  const fresh = unknown.filter(({ text }) => !byTitle.has(text));
  const clashes = unknown.flatMap((item) => {
    const namesake = byTitle.get(item.text);
    return namesake && !sameWording(namesake, item) ? namesake.id : [];
  });
  // Before anything is staged, so that a spec is taken whole or not at all.
  for (const { text, acceptance, scenarios } of fresh) {
    for (const value of [text, acceptance, ...scenarios]) requireFieldSize("A requirement or scenario", value);
  }
  living.open(name, introduction(prose));
  for (const { key, text, acceptance, scenarios } of fresh) {
    living.add(name, { text, acceptance, scenarios, checks: [], files: [] }, [
      textField("Imported", `${origin}#${key}`),
    ]);
  }
  return { added: fresh, clashes };
}

/** Quoted if, as it stands, it would add an entry or swallow those that follow. */
function introduction(prose: string): string {
  if (prose === "") return "";
  const alone = attempt(() => parseDocument(`.\n${prose}\n`, "", { isEntry: () => true }));
  const isHarmless = !(alone instanceof SpecfloError) && !alone.unclosed && alone.entries.length === 0;
  return `${isHarmless ? prose : prose.replace(/^/gm, "> ")}\n\n`;
}
