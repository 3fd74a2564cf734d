import { expect, test } from "bun:test";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { BAD, CONTRACT, check, forbidding, GOOD, NO_STORAGE, places, repoWith } from "./fixtures.ts";

function link(box, path, target) {
  mkdirSync(dirname(box.path(path)), { recursive: true });
  symlinkSync(target, box.path(path));
}

test.each([true, false])(
  "a file that a link brings into scope is scanned once, under its own name (git: %p)",
  (git) => {
    const files = ["lib/a.ts", "lib/far.ts", "lib/other.ts", "shared/b.ts", "src/own.ts"];
    const box = repoWith(Object.fromEntries(files.map((file) => [file, BAD])), [NO_STORAGE], { git });
    link(box, "src/a.ts", "../lib/a.ts");
    link(box, "src/again.ts", "a.ts");
    link(box, "src/twin.ts", box.path("src/own.ts"));
    link(box, "src/shared", "../shared/");
    link(box, "shared/far.ts", "../lib/far.ts");
    link(box, "src/top", "..");
    link(box, "src/other.test.ts", "../lib/other.ts");
    const found = ["lib/a.ts:1:1", "lib/far.ts:1:1", "shared/b.ts:1:1", "src/own.ts:1:1"];
    expect(places(box)).toEqual(found);
    expect(places(box, "src")).toEqual(found);
    expect(places(box, "src/a.ts")).toEqual(["lib/a.ts:1:1"]);
    expect(check(box).warnings).toEqual([]);
  },
);

test("a new link, and then a change behind it, fail the staged check and reach the agent", () => {
  const box = repoWith({ "lib/a.ts": BAD, "src/ok.ts": GOOD });
  link(box, "src/a.ts", "../lib/a.ts");
  box.git("add", "-A");
  expect(places(box, "--staged")).toEqual(["lib/a.ts:1:1"]);
  box.commit("Link");
  box.write("lib/a.ts", GOOD + BAD);
  box.git("add", "-A");
  expect(places(box, "--staged")).toEqual(["lib/a.ts:2:1"]);
  expect(places(box, "--changed", "HEAD")).toEqual(["lib/a.ts:2:1"]);
  const stdin = JSON.stringify({ tool_input: { file_path: "src/a.ts" } });
  expect(box.ok("hook", "edited", { stdin })).toContain("lib/a.ts:2:1");
});

test("an exclusion of the file itself holds, whatever links to it", () => {
  const box = repoWith({ "vendor/a.ts": BAD }, [forbidding("/localStorage/", { scope: ["**", "!vendor/**"] })]);
  link(box, "src/a.ts", "../vendor/a.ts");
  box.write("src/ok.ts", GOOD);
  expect(check(box)).toMatchObject({ ok: true, counts: { files: 1 } });
});

test("a link out of the repo, to an ignored file or to nothing is named, and not read", () => {
  const box = repoWith({
    ".gitignore": ".env\n",
    ".env": BAD,
    "../outside.ts": BAD,
    "outside.ts": BAD,
    "src/ok.ts": GOOD,
  });
  const links = { env: "../.env", gone: "nowhere.ts", loop: "loop.ts", out: "../../outside.ts" };
  for (const [name, target] of Object.entries(links)) link(box, `src/${name}.ts`, target);
  const { violations, warnings } = check(box);
  expect(violations).toEqual([]);
  expect(warnings.map(({ file }) => file)).toEqual(Object.keys(links).map((name) => `src/${name}.ts`));
  rmSync(box.path("src/ok.ts"));
  expect(check(box).faults).toMatchObject([{ code: "empty-scope" }]);
});

test("a tracked file that is swapped for a link does not pass unread", () => {
  const box = repoWith({ "src/a.ts": GOOD, "lib/a.ts": BAD });
  rmSync(box.path("src/a.ts"));
  link(box, "src/a.ts", "../lib/a.ts");
  expect(check(box).faults).toMatchObject([{ file: "src/a.ts", message: expect.stringContaining("git add") }]);
  box.git("add", "-A");
  expect(places(box)).toEqual(["lib/a.ts:1:1"]);
});

test("a linked contract binds in a commit too, and is not scanned as source", () => {
  const box = repoWith({ "src/a.ts": GOOD }, [forbidding("/localStorage/", { scope: ["**"] })]);
  renameSync(box.path(CONTRACT), box.path("house.yml"));
  link(box, CONTRACT, "../../house.yml");
  box.commit("Link");
  expect(places(box)).toEqual([]);
  rmSync(box.path(CONTRACT));
  expect(check(box, "--against", "HEAD").weakened).toMatchObject([{ code: "removed", rule: "AUTH-001" }]);
});
