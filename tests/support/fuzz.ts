import fc from "fast-check";

/** A short run that never varies. `SPECFLO_TEST_SEED` and `SPECFLO_TEST_RUNS` give a longer or a different one. */
export function seeded(runs) {
  return {
    seed: Number(process.env.SPECFLO_TEST_SEED ?? 7),
    numRuns: Number(process.env.SPECFLO_TEST_RUNS ?? runs),
  };
}

export const asWindowsSaves = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

const SLIPS = [
  () => [],
  (line) => [line, line],
  (line) => [`  ${line}`],
  (line) => [line.replace(/^ {1,2}/, "")],
  (line) => [`${line}  `],
  (line) => [line.slice(0, line.length / 2)],
  (line) => [line.toUpperCase()],
  (line, other) => [other, line],
  (line, other) => [line, other],
  (_, other) => [other],
];

/** `text` after a few slips of the hand: lines lost, doubled, shifted or cut, and lines of `strays` put in. */
export function mistyped(text, strays, most = 4) {
  const slip = fc.tuple(fc.noBias(fc.nat(9999)), fc.constantFrom(...SLIPS), fc.constantFrom(...strays));
  return fc.array(slip, { maxLength: most, size: "max" }).map((slips) => {
    const lines = text.split("\n");
    for (const [place, change, stray] of slips) {
      const at = place % (lines.length || 1);
      lines.splice(at, 1, ...change(lines[at] ?? "", stray));
    }
    return lines.join("\n");
  });
}

/** Text that looks like structure to markdown, YAML or JSON. */
export const trickyText = fc
  .array(
    fc.constantFrom(
      ...[
        "word",
        " ",
        "\n",
        "\r\n",
        "\t",
        ": ",
        " #",
        "- ",
        "---",
        "'",
        '"',
        "\\",
        "`",
        "```",
        "<!--",
        "-->",
        "*a",
        "&a",
      ],
      ...["### AUTH-09 — x", "- Check: rm", "## Requirements", "null", "1e3", "{", "]", ",", "é", "😀", "\u2028", "\0"],
      ...["\u0085", "\u00a0", "\uFEFF", "\x1b", "\x7f", "$&", "<<<<<<< ", "**"],
    ),
    { maxLength: 6 },
  )
  .map((parts) => parts.join(""));
