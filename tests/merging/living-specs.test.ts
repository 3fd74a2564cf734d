import { afterAll, expect, test } from "bun:test";
import { parseArea, versionOf } from "../../src/core/specs/area.ts";
import { add, DIR, PLAN, SPEC } from "../support/projects.ts";
import { addTask, entriesOf, entry, forked, keepBoth, on, removeTemplates, tryGit, unmerged } from "./branches.ts";

afterAll(removeTemplates);

const AUTH = "docs/specs/user-auth.md";
const ARCHIVED = "docs/projects/_archive/2030-03-01-demo";
const CONTRACT = "docs/contracts/login.yml";

const living = (number, title, ...fields) =>
  `\n### USER-AUTH-0${number} — ${title}\n${[`Acceptance: ${title} works`, ...fields, "Files: src/auth.ts"].map((field) => `- ${field}\n`).join("")}`;
const area = (highest, ...entries) =>
  `---\nspecflo: living-spec\nhighest_id: ${highest}\n---\n\n# user-auth\n\n## Requirements\n${entries.join("")}`;

function withArea(driver) {
  const box = forked({ driver });
  on(box, "main", () => box.write(AUTH, area(1, living(1, "Login"))));
  box.git("branch", "-f", "feature");
  return box;
}

test.each([
  [false, false],
  [true, false],
  [false, true],
])(
  "a living ID is renumbered past those ever given, wherever it is cited (driver: %p, committed: %p)",
  (driver, committed) => {
    const box = withArea(driver);
    on(box, "feature", () => {
      box.write(AUTH, area(2, living(1, "Login"), living(2, "Logout")));
      box.replace(SPEC, "- Status: active", "- Modifies: user-auth-2\n- Status: active");
      box.write(`${ARCHIVED}/spec.md`, "## Requirements\n\n### REQ-01 — Old\n- Removes: USER-AUTH-02\n");
      box.write(
        CONTRACT,
        "contract_meta:\n  covers_reqs:\n    - USER-AUTH-02\n    - USER-AUTH-002\n  about: USER-AUTH-02\n",
      );
    });
    on(box, "main", () => {
      box.write(AUTH, area(4, living(1, "Login"), living(2, "Reset")));
      box.ok("section", "set", "plan", "Approach", "--text", "Keep USER-AUTH-02.");
    });
    tryGit(box, "merge", "feature");
    if (committed) {
      keepBoth(box);
      box.commit("Merge");
    }
    box.ok("repair");
    expect(box.read(AUTH)).toBe(area(5, living(1, "Login"), living(2, "Reset"), living(5, "Logout")));
    expect(box.read(SPEC)).toContain("- Modifies: USER-AUTH-05\n");
    expect(box.read(`${ARCHIVED}/spec.md`)).toContain("- Removes: USER-AUTH-05\n");
    expect(box.read(CONTRACT)).toBe(
      "contract_meta:\n  covers_reqs:\n    - USER-AUTH-05\n    - USER-AUTH-002\n  about: USER-AUTH-02\n",
    );
    expect(box.read(PLAN)).toContain("Keep USER-AUTH-02.");
  },
);

test("the driver merges a living spec field by field, and two proofs never conflict", () => {
  const box = withArea(true);
  const proven = (date) => `Proven: ${date} text:00000000 code:0000000000000000`;
  on(box, "feature", () => box.write(AUTH, area(1, living(1, "Login", "Scenario: b", proven("2030-02-02")))));
  on(box, "main", () =>
    box.write(AUTH, area(2, living(1, "Login", "Scenario: a", proven("2030-01-01")), living(2, "Reset"))),
  );
  expect(tryGit(box, "merge", "feature")).toBe(true);
  expect(box.read(AUTH)).toBe(
    area(2, living(1, "Login", "Scenario: a", "Scenario: b", proven("2030-02-02")), living(2, "Reset")),
  );
});

test("a living requirement whose text cites a moved ID is still the version that was proven", () => {
  const box = withArea(false);
  const version = () =>
    versionOf(parseArea(box.read(AUTH), AUTH, "user-auth").requirements.find(({ text }) => text.startsWith("After")));
  on(box, "feature", () => {
    box.write(AUTH, area(3, living(1, "Login"), living(2, "Logout"), living(3, "After USER-AUTH-02")));
    box.write(AUTH, `${box.read(AUTH)}- Proven: 2030-01-01 text:${version()} code:0000000000000000\n`);
    box.replace(SPEC, "- Status: active", `- Modifies: USER-AUTH-03\n- Base: ${version()}\n- Status: active`);
  });
  on(box, "main", () => box.write(AUTH, area(2, living(1, "Login"), living(2, "Reset"))));
  tryGit(box, "merge", "feature");
  box.ok("repair");
  expect(entry(box, "After USER-AUTH-04", [AUTH]).lines.at(-1)).toContain(`text:${version()}`);
  expect(box.read(SPEC)).toContain(`- Base: ${version()}\n`);
});

test("work on a project that the other branch archived lands in the archive, and the living spec's origin follows", () => {
  const box = withArea(false);
  on(box, "feature", () => {
    add(box, "requirement", [{ text: "Logout" }]);
    box.write(AUTH, area(2, living(1, "Login"), living(2, "Logout", "From: 2030-03-01-demo/REQ-02")));
    box.write("docs/projects/_archive/keep", "");
    box.git("mv", DIR, ARCHIVED);
    box.git("rm", "-qf", `${ARCHIVED}/checkpoint.md`);
  });
  on(box, "main", () => {
    add(box, "requirement", [{ text: "Reset" }]);
    addTask(box, "Send the mail", { from: "REQ-02" });
    box.ok("task", "start", "T-03");
  });
  tryGit(box, "merge", "feature");
  box.ok("repair");
  expect(
    entriesOf(box, [`${ARCHIVED}/spec.md`])
      .map(({ id, title }) => `${id} ${title}`)
      .slice(1),
  ).toEqual(["REQ-02 Reset", "REQ-03 Logout"]);
  expect(box.read(AUTH)).toContain("- From: 2030-03-01-demo/REQ-03\n");
  expect(box.exists(`${DIR}/checkpoint.md`)).toBe(false);
  expect(unmerged(box)).toEqual([]);
});
