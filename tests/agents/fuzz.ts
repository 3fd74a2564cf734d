import fc from "fast-check";
import { attempt } from "../../src/core/errors.ts";

const RUNS = Number(process.env.SPECFLO_TEST_RUNS);

/** A short seeded run. SPECFLO_TEST_RUNS asks for that many from a fresh seed, as far as a test's time allows. */
export function fuzz(property, numRuns) {
  const long = { numRuns: RUNS, interruptAfterTimeLimit: 50_000 };
  return fc.assert(property, RUNS ? long : { seed: 1, numRuns });
}

/** Keys that every object seems to have. */
export const INHERITED = ["__proto__", "constructor", "toString", "valueOf", "length"];

/** Any JSON, with keys and strings that are mostly these words. */
export function jsonOf(words) {
  const word = fc.oneof(
    { arbitrary: fc.constantFrom(...words, ...INHERITED), weight: 6 },
    fc.string({ unit: "binary", maxLength: 8 }),
  );
  const leaf = fc.oneof(word, word, fc.constantFrom(null, true, false, 0, -1, 0.5, 1, 1e300, ""));
  return fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie("value"), { maxLength: 3 }), tie("object")),
    object: fc.dictionary(word, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  }));
}

/** `sample` with a few of its values, at any depth, replaced or removed. */
export function mutated(sample, value) {
  const places = (node) =>
    node && typeof node === "object"
      ? Object.keys(node).flatMap((key) => [[key], ...places(node[key]).map((path) => [key, ...path])])
      : [];
  const change = fc.tuple(fc.constantFrom(...places(sample)), fc.option(value, { nil: undefined }));
  return fc.array(change, { maxLength: 3 }).map((changes) => {
    const copy = structuredClone(sample);
    for (const [path, next] of changes) {
      const parent = path.slice(0, -1).reduce((node, key) => node?.[key], copy);
      if (parent && typeof parent === "object") parent[path.at(-1)] = structuredClone(next);
    }
    return JSON.parse(JSON.stringify(copy));
  });
}

/** `text` with a few slips of the hand: something typed in, something cut out. */
export function mistyped(text, pieces) {
  const slip = fc.tuple(fc.nat(text.length), fc.nat(6), fc.constantFrom("", ...pieces));
  return fc
    .array(slip, { minLength: 1, maxLength: 3 })
    .map((slips) => slips.reduce((all, [at, cut, piece]) => all.slice(0, at) + piece + all.slice(at + cut), text));
}

export const YAML_PIECES = [
  ...["\n", "\r\n", "\t", "  ", "- ", ": ", "? ", "#", "'", '"', "[", "]", "{", "}", ",", "|\n", "\0", "\uFEFF"],
  ...["&a ", "*a", "<<: ", "!!binary ", "!!set ", "!!timestamp ", "!x ", "---\n", "...\n", "~", "__proto__"],
];

/** What `work` gives, or null for one of specflo's own refusals. Anything else that it throws fails the test. */
export function unlessRefused(work) {
  const result = attempt(work);
  return result instanceof Error ? null : result;
}
