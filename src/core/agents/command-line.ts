import { agentError } from "./failures.ts";

const PIECE = String.raw`'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\])`;

/** Splits a command line into words by `sh`'s rules for quotes and backslashes. Nothing is expanded. */
export function splitWords(line: string): string[] {
  const word = new RegExp(`(?:${PIECE})+`, "g");
  if (line.replace(word, "").trim() !== "") throw agentError("usage", `a quote is left open in: ${line}`);
  const unquote = (_: string, single?: string, double?: string, escaped?: string, bare?: string): string =>
    single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? bare ?? "";
  return (line.match(word) ?? []).map((text) => text.replace(new RegExp(PIECE, "g"), unquote));
}
