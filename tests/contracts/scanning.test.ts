import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import {
  BAD,
  CONTRACT,
  check,
  contractText,
  forbidding,
  GOOD,
  NO_STORAGE,
  places,
  repoWith,
  requiring,
} from "./fixtures.ts";

test("a violation exits 1 with its rule, file, line, column and message, in a repo with no project", () => {
  const box = repoWith({ "src/a.ts": `${GOOD}  ${BAD}` });
  const { code, stdout } = box.run("contract", "check");
  expect(code).toBe(1);
  expect(stdout).toContain("src/a.ts:2:3: AUTH-001 Use the session store\n");
  const violation = { rule: "AUTH-001", file: "src/a.ts", line: 2, column: 3, message: "Use the session store" };
  expect(JSON.parse(box.run("contract", "check", "--format", "json").stdout)).toMatchObject({
    ok: false,
    violations: [violation],
  });
  box.write("src/a.ts", GOOD);
  expect(box.ok("contract", "check", { cwd: "src" })).toBe("Contracts hold: 0 violations (1 rule, 1 file).\n");
});

test.each([true, false])("untracked files count; ignored, excluded and binary ones do not (git: %p)", (git) => {
  const ignores = { ".gitignore": "gen/\n*.out.js\n", "src/.gitignore": "!kept.out.js\n" };
  const box = repoWith({ ...ignores, "src/gone.ts": BAD }, [NO_STORAGE], { git });
  for (const file of ["src/.new.ts", "src/kept.out.js", "src/x.out.js", "src/gen/a.ts", "src/a.test.ts", "lib/a.ts"]) {
    box.write(file, BAD);
  }
  box.write("src/binary.js", Buffer.from(`\0\xff${BAD}`, "latin1"));
  rmSync(box.path("src/gone.ts"));
  expect(places(box)).toEqual(["src/.new.ts:1:1", "src/kept.out.js:1:1"]);
});

test("CRLF and a BOM, in sources and contracts, read like clean files, and a pattern may span lines", () => {
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const contract = contractText([forbidding("/^try \\{\\n\\}$/m")]);
  const box = repoWith({ [CONTRACT]: windows(contract), "src/é a.ts": windows("try {\n}\n// é\ntry {\n}\n") });
  expect(places(box)).toEqual(["src/é a.ts:1:1", "src/é a.ts:4:1"]);
});

test("a contract whose lines end in CR alone holds like any other", () => {
  const box = repoWith({ [CONTRACT]: contractText([NO_STORAGE]).replaceAll("\n", "\r"), "src/a.ts": BAD });
  expect(check(box)).toMatchObject({ faults: [], violations: [{ rule: "AUTH-001" }] });
});

test("many files on several workers give each violation once, in order", () => {
  const names = Array.from({ length: 300 }, (_, index) => `src/f${String(index).padStart(3, "0")}.ts`);
  const box = repoWith(Object.fromEntries(names.map((name, index) => [name, index % 7 ? GOOD : BAD])));
  expect(places(box)).toEqual(names.filter((_, index) => index % 7 === 0).map((name) => `${name}:1:1`));
});

test("a required pattern needs one file in scope, even when another file is the one asked about", () => {
  const box = repoWith({ "src/a.ts": "guard()", "src/b.ts": "" }, [requiring("/guard\\(/")]);
  expect(check(box, "src/b.ts").ok).toBe(true);
  rmSync(box.path("src/a.ts"));
  expect(places(box)).toEqual([`${CONTRACT}:5:1`]);
  expect(places(box, "--changed", "HEAD")).toEqual([`${CONTRACT}:5:1`]);
});

test("with match: every-file, each file that lacks the pattern is named", () => {
  const box = repoWith({ "src/a.ts": "guard()", "src/b.ts": "" }, [requiring("/guard\\(/", { match: "every-file" })]);
  expect(places(box)).toEqual(["src/b.ts:1:1"]);
});

test("ignore_comments hides comments from both kinds of pattern, and nothing that only looks like one", () => {
  const source = [
    `// ${BAD}/* guard()\n${BAD}*/`,
    `get("http://x", localStorage.a);`,
    "split(/\\/*/, localStorage.b);",
    "`//` + localStorage.c; /* */",
  ].join("\n");
  const rules = [forbidding("/localStorage/"), requiring("/guard/", { id: "AUTH-002" })];
  const box = repoWith(
    { "src/a.ts": source },
    rules.map((rule) => ({ ...rule, ignore_comments: true })),
  );
  const found = check(box).violations.map(({ rule, line }) => (rule === "AUTH-001" ? line : rule));
  expect(found).toEqual(["AUTH-002", 5, 6, 7]);
});

test("--staged reads files and contracts from the index", () => {
  const box = repoWith({ "src/old.ts": BAD });
  box.write("src/a.ts", BAD);
  box.write("src/b.ts", GOOD);
  box.git("add", "src");
  box.write("src/a.ts", GOOD);
  box.write("src/b.ts", BAD);
  box.write(CONTRACT, contractText([forbidding("/never/")]));
  expect(places(box, "--staged")).toEqual(["src/a.ts:1:1"]);
});

test("--changed covers commits since the fork and untracked files; paths are from the current folder", () => {
  const box = repoWith({ "src/old.ts": BAD });
  box.git("switch", "-qc", "work");
  box.write("src/deep/a.ts", BAD);
  box.commit("Work");
  box.write("src/b.ts", BAD);
  expect(places(box, "--changed", "main")).toEqual(["src/b.ts:1:1", "src/deep/a.ts:1:1"]);
  expect(places(box, "deep", { cwd: "src" })).toEqual(["src/deep/a.ts:1:1"]);
  expect(box.run("contract", "check", "--changed", "nope")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"nope"'),
  });
  expect(box.run("contract", "check", "typo.ts")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("typo.ts"),
  });
});

test("a workspace below the top of the repo uses its own contracts_dir and paths", () => {
  const files = {
    "app/.specflo/config.yaml": "contracts_dir: rules\n",
    "app/rules/a.yaml": contractText([NO_STORAGE]),
  };
  const box = repoWith({ ...files, "app/src/a.ts": GOOD });
  box.write("app/src/a.ts", BAD);
  box.git("add", ".");
  for (const flags of [[], ["--staged"], ["--against", "HEAD"]]) {
    expect(places(box, ...flags, { cwd: "app" })).toEqual(["src/a.ts:1:1"]);
  }
});

test("domains are judged by whole host names", () => {
  const urls = ["https://api.good.test/x", "https://good.test.evil.test", "https://notgood.test"];
  const box = repoWith({ "src/a.ts": urls.join("\n") }, [
    { ...NO_STORAGE, behavior: { allowed_domains: ["good.test"] } },
  ]);
  expect(places(box)).toEqual(["src/a.ts:2:1", "src/a.ts:3:1"]);
});

test("SARIF and GitHub annotations carry the place, and a message cannot start a command of its own", () => {
  const behavior = { forbidden_patterns: [{ pattern: "/localStorage/", message: "100%\n::warning::x" }] };
  const box = repoWith({ "src/a, b.ts": `\n ${BAD}` }, [{ ...NO_STORAGE, behavior }]);
  const output = (format) => box.run("contract", "check", "--format", format).stdout;
  expect(output("github").split("\n")[0]).toBe(
    "::error file=src/a%2C b.ts,line=2,col=2,title=AUTH-001::100%25%0A::warning::x",
  );
  const [run] = JSON.parse(output("sarif")).runs;
  expect(run.tool.driver.rules[0].id).toBe("AUTH-001");
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "src/a%2C%20b.ts" },
    region: { startLine: 2, startColumn: 2 },
  });
});
