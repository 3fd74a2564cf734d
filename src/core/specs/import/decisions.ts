import { posix } from "node:path";
import { headline, itemsOf, itemText, joinLines, labelled, type Markdown, plain } from "./markdown.ts";
import type { SourceDecision } from "./model.ts";

const CHOICE = /^(?:decision|choice|selection|selected approach|決定|選択)$/i;
const LISTS_DECISIONS = /^(?:[\d.]+\s*)?(?:(?:key|design|technical|architecture)\s+)*decisions\b/i;
const NAMES_DECISION = /^(?:[\d.]+\s*)?(?:decision|決定)(?:\s*\d+)?\s*(?:[:：\u2013\u2014-]\s*|$)/i;
const BULLET = /^(?:[-*+]|\d+[.)])\s+(.*)$/;

/**
 * The decisions of a design or research file: each `**Decision**:` label, each heading that starts with the word, and
 * each heading or bullet under `## Decisions`.
 */
export function decisionsIn(markdown: Markdown | null): SourceDecision[] {
  if (!markdown) return [];
  const { sections } = markdown;
  const file = posix.basename(markdown.file);
  let taken = 0;
  const parents: (typeof sections)[number][] = [];
  return sections.flatMap((section, index) => {
    while ((parents.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= section.start) parents.pop();
    const parent = parents.at(-1);
    parents.push(section);
    if (section.start < taken) return [];
    const own = markdown.between(section.bodyStart, Math.min(section.end, sections[index + 1]?.start ?? section.end));
    const topic = section.title.replace(NAMES_DECISION, "").replace(/^[A-Z]?[\d.]+\s+/, "");
    const choices = labelled(own, CHOICE);
    if (choices.length > 1) {
      const reasons = labelled(own, /^(?:rationale|理由|根拠)$/i);
      const rationale = (at: number): string => (reasons.length === choices.length ? (reasons[at] ?? "") : "");
      return choices.map((text, at) => ({ text: plain(text), rationale: rationale(at), file }));
    }
    const isListed = parent !== undefined && parent.level > 1 && LISTS_DECISIONS.test(parent.title);
    if (choices.length === 1 || NAMES_DECISION.test(section.title) || isListed) {
      const whole = choices.length === 1 ? joinLines(own) : markdown.body(section);
      if (choices.length === 0) taken = section.end;
      const choice = choices[0] ?? (topic === "" ? whole : "");
      const text = [topic || parent?.title, headline(choice)].filter(Boolean).join(": ");
      return [{ text, rationale: whole, file }];
    }
    if (section.level === 1 || !LISTS_DECISIONS.test(section.title)) return [];
    return itemsOf(own, BULLET).map((item) => ({ text: plain(itemText(item)), rationale: "", file }));
  });
}
