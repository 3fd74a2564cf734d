import { fieldValue } from "../../documents/document.ts";
import { requireFieldSize, textField } from "../../documents/entry-edits.ts";
import { parseDocument } from "../../documents/parse.ts";
import { attempt, SpecfloError } from "../../errors.ts";
import type { LivingDraft } from "../area-edits.ts";
import type { SourceArea, SourceRequirement } from "./model.ts";

/**
 * Stages the requirements of a standing spec that the area does not have yet, and returns them. One that came in before
 * is known by its `Imported` field, even if it has since been retitled or removed.
 */
export function stageArea(
  living: LivingDraft,
  { name, prose, requirements }: SourceArea,
  origin: string,
): SourceRequirement[] {
  const present = living.area(name)?.requirements ?? [];
  const origins = new Set(present.map(({ entry }) => fieldValue(entry, "imported")));
  const titles = new Set(present.map(({ text }) => text));
  const fresh = requirements.filter(({ key, text }) => !origins.has(`${origin}#${key}`) && !titles.has(text));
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
  return fresh;
}

/** Quoted if, as it stands, it would add an entry or swallow those that follow. */
function introduction(prose: string): string {
  if (prose === "") return "";
  const alone = attempt(() => parseDocument(`.\n${prose}\n`, "", { isEntry: () => true }));
  const isHarmless = !(alone instanceof SpecfloError) && !alone.unclosed && alone.entries.length === 0;
  return `${isHarmless ? prose : prose.replace(/^/gm, "> ")}\n\n`;
}
