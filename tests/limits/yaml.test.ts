import { expect, test } from "bun:test";
import { sandbox } from "../support/sandbox.ts";

function batch(stdin) {
  const box = sandbox();
  box.ok("new", "Demo");
  return box.run("decision", "add", "--batch", "-", { stdin });
}

test("an anchor may have 100 aliases", () => {
  const withAliases = (count) =>
    `- {text: a, rationale: &why Because}\n${"- {text: b, rationale: *why}\n".repeat(count)}`;
  expect(batch(withAliases(100)).stdout).toContain("D-101");
  expect(batch(withAliases(101))).toMatchObject({ code: 1, stderr: expect.stringContaining("over 100 YAML aliases") });
});

test("a file may have 1,000 aliases in all", () => {
  const items = Array.from({ length: 1001 }, (_, at) => `- {text: &a${at} Why, rationale: *a${at}}\n`);
  expect(batch(items.slice(1).join("")).stdout).toContain("D-1000");
  expect(batch(items.join("")).stderr).toContain("over 1000 in all");
});

test.each([
  [".specflo/config.yaml", "config set test_command make"],
  ["docs/contracts/a.yml", "contract check"],
])("%s may nest 500 levels, and far deeper nesting or aliases that multiply are refused", (path, command) => {
  const contract = "rules: [{id: A-1, scope: a.ts, forbidden_patterns: /x/}]\n";
  const outcome = (text) => {
    const box = sandbox({ files: { "a.ts": "" } });
    box.write(path, `${contract}${text}\n`);
    const { code, stdout, stderr } = box.run(...command.split(" "));
    return `${code} ${stdout}${stderr}`;
  };
  const nested = (depth) => `deep: ${"[".repeat(depth)}${"]".repeat(depth)}`;
  const bomb = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]`);
  expect(outcome(nested(500))).toStartWith("0 ");
  expect(outcome(nested(400_000))).toMatch(/^1 .*nested too deeply/);
  expect(outcome(["a0: &a0 x", ...bomb].join("\n"))).toMatch(/^1 .*YAML aliases/);
});

test("a key repeated among 150,000 is found, with its line", () => {
  const keys = Array.from({ length: 150_000 }, (_, at) => `  k${at}: 1\n`);
  expect(batch(`- text: a\n${keys.join("")}  k7: 2\n`).stderr).toMatch(/stdin:150002: .*unique/);
});
