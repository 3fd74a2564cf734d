/*
 * How any text is stored after a label or in a heading, so that it reads back exactly and forges nothing.
 * Later lines follow as `  > line`. Text that this would not preserve becomes one JSON string and a marker.
 */
const JSON_MARK = " <!-- json -->";

/** Control characters, space that editors trim, the marker itself, and a value that reads as one code span. */
const NEEDS_JSON = /[^\P{Cc}\n\t]|[\p{Cs}\u2028\u2029\uFEFF]|^\s|[^\S\n](?:\n|$)|<!-- json -->|^`[^`]*`$|^[\u2014]$/u;

export function encodeValue(value: string, indent = "  "): string {
  if (NEEDS_JSON.test(value)) return jsonLine(value) + JSON_MARK;
  if (!value.includes("\n")) return value;
  return value
    .split("\n")
    .map((line, index) => (index === 0 ? line : `${indent}>${line && ` ${line}`}`))
    .join("\n");
}

function jsonLine(value: string): string {
  const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\p{Cc}\u2028\u2029\uFEFF<]/gu, unicodeEscape);
}

/** `stored` runs from the start of the value to the end of its last line. Lines that a person indented count too. */
export function decodeValue(stored: string): string {
  if (stored.endsWith(JSON_MARK)) {
    try {
      const value: unknown = JSON.parse(stored.slice(0, -JSON_MARK.length));
      if (typeof value === "string") return value;
    } catch {
      // Edited by hand into something else, so it is taken as it stands.
    }
  }
  if (!stored.includes("\n")) return stored;
  const [first = "", ...rest] = stored.split("\n");
  const lines = rest.map((line) => line.trim().replace(/^> ?/, ""));
  return (first.trim() === "" ? lines : [first.trimEnd(), ...lines]).join("\n");
}

/** A list under a label: optional text on the label's line, then indented bullets. */
export function encodeItems(items: readonly string[]): string {
  return items.map((item) => `\n  - ${encodeValue(item, "    ")}`).join("");
}

export function decodeItems(stored: string): string[] {
  return stored
    .split(/\n[ \t]+[-*+][ \t]+(?=\S)/)
    .map((item) => decodeValue(item.trimEnd()))
    .filter((item) => item !== "");
}

/** For a list or a message. */
export function firstLine(text: string, most = 200): string {
  const end = text.search(/[\r\n]/);
  const line = end === -1 ? text : text.slice(0, end);
  return end === -1 && line.length <= most ? line : `${line.slice(0, most).toWellFormed()} ...`;
}
