import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import { CONTRACT, check, contractText, forbidding, GOOD, NO_STORAGE, repoWith } from "../contracts/fixtures.ts";
import { BRAINSTORM, DIR, PROJECT, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { KIB, MIB, refusal, sized } from "./sized.ts";

function withProject() {
  const box = sandbox({ files: { [CONTRACT]: contractText([NO_STORAGE]), "src/a.ts": GOOD } });
  box.ok("new", "Demo");
  return box;
}

const CONFIG = ".specflo/config.yaml";
const AREA = "---\nspecflo: living-spec\n---\n### AUTH-01 — a\n- Acceptance: b\n";
const TICKET = "Scope: the cart page\nAcceptance: a card is declined\nAUTH-001 src/a.ts tests/a.ts";

test.each([
  ["a prose section", 64 * KIB, "64 KiB", "text.md", "Words", "section set brainstorm Research --file text.md"],
  ["an artifact", 32 * MIB, "32 MiB", BRAINSTORM, "## Decisions", "decision list"],
  ["a living spec", 32 * MIB, "32 MiB", "docs/specs/auth.md", AREA, "spec list auth"],
  ["a batch", 4 * MIB, "4 MiB", "batch.yml", "- text: One", "decision add --batch batch.yml"],
  ["an imported file", 4 * MIB, "4 MiB", ".kiro/specs/a/tasks.md", "- [ ] One\n", "import"],
  ["the config", MIB, "1 MiB", CONFIG, "active_project: demo", "status"],
  ["a contract", MIB, "1 MiB", CONTRACT, contractText([NO_STORAGE]), "contract check"],
  ["a ticket", MIB, "1 MiB", "ticket.md", TICKET, "audit ticket.md"],
  ["a scanned file", 32 * MIB, "32 MiB", "src/a.ts", GOOD, "contract check"],
])("%s is refused one byte over its limit, and read at it", (_, bytes, limit, path, text, command) => {
  const box = withProject();
  box.write("tests/a.ts", "");
  box.write(path, sized(text, bytes + 1));
  const { code, stdout, stderr } = box.run(...command.split(" "));
  expect(stdout + stderr).toContain(`over the limit of ${limit}`);
  expect(stdout + stderr).toContain(path);
  expect(code).toBe(1);
  box.write(path, sized(text, bytes));
  expect(box.run(...command.split(" ")).code).toBe(0);
});

test.each([
  ["an artifact", 32 * MIB, BRAINSTORM, "decision add --text One"],
  ["the config", MIB, CONFIG, `config set test_command ${"make".repeat(9)}`],
  ["a contract", MIB, CONTRACT, "contract waive AUTH-001 --reason Later --expires 3d"],
])("a change that would take %s past its limit is refused", (_, bytes, path, command) => {
  const box = withProject();
  box.write(path, sized(box.read(path), bytes));
  expect(box.run(...command.split(" "))).toMatchObject({ code: 1, stderr: expect.stringContaining("over the limit") });
  expect(statSync(box.path(path)).size).toBe(bytes);
});

test("a baseline is read up to 32 MiB", () => {
  const box = withProject();
  const checking = (bytes) => {
    box.write("docs/contracts/baseline.json", '{"rules": [], "violations": []}'.padEnd(bytes));
    return box.run("contract", "check");
  };
  expect(checking(32 * MIB + 1)).toMatchObject(refusal("32 MiB"));
  expect(checking(32 * MIB).code).toBe(0);
});

test("a review's report may take its round's file to 32 MiB, and one that is over leaves the round open", () => {
  const box = project();
  box.ok("review", "start");
  const closing = (bytes) => {
    box.write("report.md", sized("Sound", bytes));
    return box.run("review", "done", "--verdict", "ready-to-merge", "--file", "report.md");
  };
  for (const bytes of [32 * MIB + 1, 32 * MIB]) expect(closing(bytes)).toMatchObject(refusal("32 MiB"));
  expect(closing(32 * MIB - KIB).code).toBe(0);
  expect(statSync(box.path(`${DIR}/review-1.md`)).size).toBeGreaterThan(32 * MIB - KIB);
});

test("front matter is read up to 1 MiB", () => {
  const box = withProject();
  const keys = "name: Demo\nphase: brainstorm\nstatus: active";
  box.write(PROJECT, `---\n${sized(keys, MIB)}---\n`);
  expect(box.json("status").phase).toBe("brainstorm");
  box.write(PROJECT, `---\n${sized(keys, MIB + 1)}---\n`);
  expect(box.run("status").stderr).toContain("over the limit of 1 MiB");
});

test("an example is tried up to 8 KiB", () => {
  const faults = (example_compliant) =>
    check(repoWith({ "src/a.ts": GOOD }, [{ ...NO_STORAGE, example_compliant }], { git: false })).faults;
  expect(faults("é".repeat(4 * KIB))).toEqual([]);
  expect(faults(`${"é".repeat(4 * KIB)}a`)).toMatchObject([{ code: "limit" }]);
});

test("a pattern may match 100,000 times", () => {
  const box = repoWith({ "src/a.ts": "x\n".repeat(100_000) }, [forbidding("/x/")]);
  expect(box.run("contract", "check").stdout.slice(-80)).toContain("100000 violations");
  box.write("src/a.ts", "x\n".repeat(100_001));
  expect(check(box)).toMatchObject({ violations: [], faults: [{ code: "runaway-pattern" }] });
});

test("comments are still known for comments after a string of nearly 32 MiB", () => {
  const files = { "src/a.ts": `const image = "${"a".repeat(31 * MIB)}";\n// localStorage.clear()\n` };
  expect(check(repoWith(files, [{ ...NO_STORAGE, ignore_comments: true }], { git: false })).ok).toBe(true);
});

test("an import goes 12 folders deep", () => {
  const importing = (depth) => {
    const files = { ".kiro/specs/a/tasks.md": "- [ ] One\n", [`.kiro/specs/a/${"d/".repeat(depth)}x.md`]: "Deep" };
    return sandbox({ files }).json("import");
  };
  expect(importing(12).projects).toMatchObject([{ counts: { prose_files: 2 } }]);
  expect(importing(13)).toMatchObject({ projects: [], failed: [expect.stringContaining("12 folders deep")] });
});

test("a check's log is cut at 64 MiB, and the check still counts", () => {
  const box = sandbox();
  box.ok("config", "set", "test_command", `head -c ${70 * MIB} /dev/zero; echo; echo the end; exit 3`);
  expect(box.run("verify", "--all").stdout).toMatch(/exit 3[\s\S]*the end/);
  const [log] = new Bun.Glob("*.log").scanSync({ cwd: box.path(".specflo/logs"), absolute: true });
  expect(Math.floor(statSync(log).size / MIB)).toBe(64);
});
