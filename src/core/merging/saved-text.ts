import { BOM, eolOf, withEol } from "../documents/lines.ts";

/** Git may have put a conflict marker in front of it. */
const LEADING_BOM = /(?<=(?:^|\n)[<=|]{7}.*\r?\n|^)\uFEFF/g;

/** A text as it is compared and merged: LF endings, a final line break and no BOM. */
export function plainText(saved: string): string {
  const text = (saved.includes(BOM) ? saved.replace(LEADING_BOM, "") : saved).replaceAll("\r\n", "\n");
  // Lines that end in CR alone stay so, for the parser to refuse.
  return text === "" || text.endsWith("\n") || (text.includes("\r") && !text.includes("\n")) ? text : `${text}\n`;
}

/** A plain text, saved the way `model` is. */
export function savedLike(model: string, text: string): string {
  // Git may have ended a marker on the first line otherwise than the file's own lines.
  const sample = model.startsWith("<<<<<<<") ? model.slice(model.indexOf("\n") + 1) : model;
  return (sample.startsWith(BOM) ? BOM : "") + withEol(text, eolOf(sample));
}
