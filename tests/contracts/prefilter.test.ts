import { expect, test } from "bun:test";
import fc from "fast-check";
import { blankComments } from "../../src/core/contracts/scan/comments.ts";
import { Prefilter } from "../../src/core/contracts/scan/prefilter.ts";
import { scanFiles } from "../../src/core/contracts/scan/scan-files.ts";

const WORDS = [
  "abc",
  "ABC",
  "ab",
  "c",
  "key",
  "Key",
  "\u212Aey",
  "\u017F",
  "s",
  "é",
  "😀",
  " ",
  "@x_",
  "`x_",
  "1",
  "-",
];
const word = fc.constantFrom(...WORDS);
const atom = fc.constantFrom(".", "\\w", "\\s", "\\n", "[ab]", "[^a]", "[a-c]", "[]", "\\x41", "\\.", "\\/\\/", "   ");

const { source } = fc.letrec((tie) => ({
  source: fc.array(tie("piece"), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")),
  piece: fc.oneof(
    { maxDepth: 3, depthSize: "small" },
    { arbitrary: word, weight: 6 },
    { arbitrary: atom, weight: 2 },
    fc.constantFrom("^", "$", "\\b"),
    fc.tuple(tie("source"), tie("source")).map(([a, b]) => `(${a}|${b})`),
    fc
      .tuple(tie("source"), fc.constantFrom("?", "*", "+", "{2}", "{0}", "{0,2}", "??"))
      .map(([a, n]) => `(?:${a})${n}`),
    fc.tuple(fc.constantFrom("?=", "?!", "?<=", "?<!", "?i:"), tie("source")).map(([kind, a]) => `(${kind}${a})`),
  ),
}));

const probe = fc.record({
  regex: fc
    .tuple(source, fc.subarray(["i", "m", "s", "u"]))
    .map(([body, flags]) => new RegExp(body, `g${flags.join("")}`)),
  ignoreComments: fc.boolean(),
  kind: fc.constantFrom("forbidden", "in-every-file", "in-any-file"),
  scope: fc.constant(["**"]),
});
const piece = fc.oneof({ arbitrary: word, weight: 5 }, fc.constantFrom("\n", "\r\n", "//", "/*", "*/", "."));
const text = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));

/** Every pattern over every file, with nothing skipped. */
function naiveScan(probes, texts) {
  const found = new Set();
  for (const [index, { regex, ignoreComments, kind }] of probes.entries()) {
    for (const [file, raw] of texts.entries()) {
      const plain = raw.replaceAll("\r\n", "\n");
      const content = ignoreComments ? blankComments("a.ts", plain) : plain;
      const matches = [...content.matchAll(new RegExp(regex))];
      if (kind === "in-any-file" && matches.length > 0) found.add(`${index} satisfied`);
      if (kind === "in-every-file" && matches.length === 0) found.add(`${index} ${file}:1:1`);
      for (const match of kind === "forbidden" ? matches : []) {
        const lines = content.slice(0, match.index).split("\n");
        found.add(`${index} ${file}:${lines.length}:${lines.at(-1).length + 1}`);
      }
    }
  }
  return [...found].sort();
}

function fastScan(probes, texts) {
  const files = texts.map((_, index) => `${index}.ts`);
  const blobs = new Map(files.map((file, index) => [file, Buffer.from(texts[index])]));
  const progress = { queue: new Int32Array(1), activity: new Int32Array(2) };
  const { hits, satisfied } = scanFiles({ root: "", probes, files, blobs }, progress);
  const places = hits.map(({ probe, file, line, column }) => `${probe} ${file}:${line}:${column}`);
  return [...places, ...satisfied.map((index) => `${index} satisfied`)].sort();
}

test("the fast path finds exactly what running every pattern over every file finds", () => {
  const inputs = [fc.array(probe, { minLength: 6, maxLength: 6 }), fc.array(text, { minLength: 24, maxLength: 24 })];
  const property = fc.property(...inputs, (probes, texts) => {
    expect(fastScan(probes, texts)).toEqual(naiveScan(probes, texts));
  });
  fc.assert(property, { numRuns: 500, seed: 20270102 });
});

test("a pattern is skipped unless the file holds all of its literals", () => {
  const prefilter = new Prefilter([/(?:password|token)\s*=/i, /import .* from ["']lodash/, /\d+/]);
  const possible = (content) => {
    prefilter.read(Buffer.from(content));
    return [0, 1, 2].map((index) => prefilter.mayMatch(index));
  };
  expect(possible("import TOKEN from 'react'")).toEqual([true, false, true]);
  expect(possible("import a from 'lodash'")).toEqual([false, true, true]);
});
