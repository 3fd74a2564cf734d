import { distance } from "fastest-levenshtein";
import { below, type Manual, nameOf } from "./manual.ts";

const MAX_SUGGESTIONS = 3;

/** The words nearest to `typed`, or none if nothing is near enough to be a slip. */
export function nearest(typed: string, words: readonly string[]): string[] {
  const slip = typed.toLowerCase();
  const sorted = (word: string): string => [...word].sort().join("");
  const cost = (word: string): number => {
    if (slip.length > 1 && word.startsWith(slip)) return word === slip ? 0 : 1;
    const edits = distance(slip, word);
    // Two swapped letters are two edits, but one slip.
    return edits === 2 && sorted(slip) === sorted(word) ? 1 : edits;
  };
  const least = Math.min(slip.length > 5 ? 2 : 1, ...words.map(cost));
  return [...new Set(words)].filter((word) => cost(word) === least).slice(0, MAX_SUGGESTIONS);
}

/** The commands that `words` may have meant. The first `known` of them name a group. */
export function suggestCommands(catalog: readonly Manual[], words: readonly string[], known: number): string[] {
  const [group, typed = "", next] = [words.slice(0, known), words[known], words[known + 1]];
  // The right word without its group, or ahead of it: `done` and `done task` for `task done`.
  const misplaced = known === 0 ? catalog.filter(({ path }) => path.length > 1 && path.at(-1) === typed) : [];
  const reversed = misplaced.filter(({ path }) => path[0] === next);
  if (reversed.length > 0) return reversed.map(nameOf);

  const near = nearest(typed, nextWords(catalog, group)).map((word) => {
    const [subcommand] = next ? nearest(next, nextWords(catalog, [...group, word])) : [];
    return [...group, word, ...(subcommand ? [subcommand] : [])].join(" ");
  });
  return [...misplaced.map(nameOf), ...near].slice(0, MAX_SUGGESTIONS);
}

function nextWords(catalog: readonly Manual[], group: readonly string[]): string[] {
  return below(catalog, group).map(({ path }) => path[group.length] ?? "");
}
