import { printable } from "../output.ts";
import { candidatesFor } from "./candidates.ts";
import type { Shell } from "./scripts.ts";

/** Names come from a repo's files, and bash puts a completion on the command line unquoted. */
const PLAIN_WORD = /^[\p{L}\p{N}_.-]+$/u;
const BOUND_VALUE = /^(--[^=]+)=(.*)$/s;

/** The answer to a shell whose cursor is in the last of `words`. */
export async function completionLines(shell: Shell, words: readonly string[]): Promise<string[]> {
  // bash hands `--flag=value` over as three words, and as two while the value is still empty.
  const joined = words.map((word, index) => (word === "=" && index === words.length - 1 ? "" : word));
  const split = joined.filter((word) => word !== "=").flatMap((word) => BOUND_VALUE.exec(word)?.slice(1) ?? [word]);
  const typed = split.at(-1) ?? "";
  // fish replaces the whole word; the other two keep what stands before the equals sign.
  const flag = shell === "fish" ? BOUND_VALUE.exec(words.at(-1) ?? "")?.[1] : undefined;
  return (await candidatesFor(split.slice(0, -1), typed))
    .filter(({ word }) => word.startsWith(typed) && PLAIN_WORD.test(word))
    .map(({ word, about }) => `${flag ? `${flag}=` : ""}${word}\t${printable(about.replace(/\s+/g, " "))}`);
}
