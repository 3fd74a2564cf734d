import { expect, test } from "bun:test";
import fc from "fast-check";
import { handlersOf, withHook, withoutHook } from "../../src/core/harnesses/hooks/settings-edit.ts";
import { RESEED } from "../../src/core/harnesses/hooks/wiring.ts";
import { findBlock, withBlock, withoutBlock } from "../../src/core/harnesses/marked-block.ts";
import { fuzz, jsonOf, mistyped, mutated, unlessRefused } from "../agents/fuzz.ts";

const MARKERS = { begin: "<!-- specflo:begin -->", end: "<!-- specflo:end -->", markdown: true };
const LINES = [MARKERS.begin, MARKERS.end, "```", "````md", "~~~", "  ```", "Mine", "", " ", "<!--", "-->", "$&"];

const pages = fc
  .record({
    bom: fc.constantFrom("", "\uFEFF"),
    lines: fc.array(fc.oneof(fc.constantFrom(...LINES), fc.string({ unit: "binary", maxLength: 4 }))),
    eol: fc.constantFrom("\n", "\r\n"),
  })
  .map(({ bom, lines, eol }) => bom + lines.join(eol));

test("a marked block goes in once, and comes out, with every byte around it kept", () => {
  const property = fc.property(pages, (page) => {
    const added = unlessRefused(() => withBlock(page, MARKERS, "Ours", "f"));
    if (added === null) return;
    const { start = page.length, end = page.length } = findBlock(page, MARKERS, "f") ?? {};
    const [head, tail] = [page.slice(0, start), page.slice(end)];
    expect([added.startsWith(head), added.endsWith(tail), added.includes("Ours")]).toEqual([true, true, true]);
    expect(withBlock(added, MARKERS, "Ours", "f")).toBe(added);
    expect(withoutBlock(added, MARKERS, "f").trimEnd()).toBe((head + tail).trimEnd());
  });
  fuzz(property, 2000);
});

const handler = (command) => ({ type: "command", command });
const SETTINGS = {
  model: "mine",
  hooks: {
    Stop: [{ hooks: [handler("mine 1")] }],
    SessionStart: [
      { matcher: "startup", hooks: [handler("mine 2"), handler("specflo hook reseed")] },
      { matcher: "clear", hooks: [handler("mine 3")] },
      { matcher: "resume", hooks: [handler(RESEED.command)] },
    ],
  },
};
const { value } = jsonOf(["hooks", "SessionStart", "matcher", "command", "mine 4", RESEED.command, "*"]);
const settings = fc.oneof(
  fc.tuple(mutated(SETTINGS, value), fc.constantFrom(0, 2, "\t")).map(([each, gap]) => JSON.stringify(each, null, gap)),
  mistyped(JSON.stringify(SETTINGS, null, 1), ["\r\n", "\t", ",", '"', "[", "]", "{", "}", "//", "\\", "\u00a0", "\f"]),
);

/** The user's own commands, each with the matcher that governs it. */
function usersHooks(text) {
  const { hooks, ...rest } = JSON.parse(text);
  const commands = Object.entries(hooks ?? {}).flatMap(([event, groups]) =>
    [groups].flat().flatMap((group) =>
      [group?.hooks]
        .flat()
        .filter((hook) => typeof hook?.command === "string" && hook.command.startsWith("mine"))
        .map((hook) => [event, group.matcher, hook]),
    ),
  );
  return { rest, commands };
}

test("any settings file is refused, or gains and loses our hook with the user's settings as they were", () => {
  const property = fc.property(settings, (text) => {
    const added = unlessRefused(() => withHook(text, RESEED, "f"));
    if (added === null) return;
    const removed = withoutHook(added, RESEED, "f");
    expect(handlersOf(added, RESEED, "f").length).toBeGreaterThan(0);
    expect(handlersOf(removed, RESEED, "f").filter(({ ours }) => ours)).toEqual([]);
    expect(withHook(added, RESEED, "f")).toBe(added);
    for (const after of [added, removed]) expect(usersHooks(after)).toEqual(usersHooks(text));
  });
  fuzz(property, 1000);
});

test("settings that are nested without end are refused", () => {
  const text = `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  expect(unlessRefused(() => withHook(text, RESEED, "f"))).toBeNull();
});
