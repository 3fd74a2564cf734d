import { afterAll, expect, test } from "bun:test";
import fc from "fast-check";
import { add, BRAINSTORM, DIR, finish, PLAN, SPEC } from "../support/projects.ts";
import { entriesOf, forked, keepBoth, on, removeTemplates, roundsOf, tryGit, unmerged } from "./branches.ts";

afterAll(removeTemplates);

/** `SPECFLO_TEST_SEEDS=100` tries more cases than a normal run has time for. */
const SEEDS = Number(process.env.SPECFLO_TEST_SEEDS ?? 1);
const FIRST_SEED = Number(process.env.SPECFLO_TEST_FIRST_SEED ?? 1);
const ID = /\b(?:D|REQ|T|M)-\d+\b/g;
const nameOf = (title) => title.split(" ")[0];

/** All that the project says, with each ID replaced by the name of its entry, so that numbers do not matter. */
function factsOf(box) {
  const entries = entriesOf(box);
  const names = new Map(entries.map(({ id, title }) => [id, nameOf(title)]));
  expect(names.size).toBe(entries.length);
  const named = (text) => text.replace(ID, (id) => `<${names.get(id)}>`);
  const facts = entries.flatMap(({ title, lines }) =>
    [title, ...lines].flatMap((line) => {
      const [, label, list] = /^- (Implements|Depends on|Derives from): (.*)/.exec(line) ?? [];
      const said = label ? list.split(", ").map((id) => `${label} ${id}`) : [line];
      return said.map((text) => `${nameOf(title)}: ${named(text)}`);
    }),
  );
  const reviews = new Map(
    roundsOf(box).map((file) => [/\d+/.exec(file)[0], /^reason: (.*)/m.exec(box.read(`${DIR}/${file}`))[1]]),
  );
  const events = box.json("log").events.filter(({ event }) => event !== "renumber");
  return new Set([
    ...facts,
    ...(box.read(PLAN).match(/^Prose .*/gm) ?? []).map(named),
    ...[...reviews.values()].map((reason) => `review: ${named(reason)}`),
    ...events.map(
      ({ key, ids, round }) => `event ${key}: ${named(ids.join())} ${named(reviews.get(`${round}`) ?? "")}`,
    ),
  ]);
}

/** One random edit through the real commands. A side changes the state of its own tasks only, as two people would. */
function edit(box, side, random) {
  const pick = (items) => items[random(items.length)];
  const entries = entriesOf(box);
  const active = (prefix) =>
    entries.filter(({ id, lines }) => id.startsWith(prefix) && !lines.some((line) => line.includes("superseded by")));
  const [decision, requirement, task] = [pick(active("D-")), pick(active("REQ-")), pick(active("T-"))];
  const own = pick(active("T-").filter(({ title }) => title.startsWith(side)));
  const name = `${side}${random(1e6)}`;
  const milestone = pick(active("M-"))?.id;
  const addTask = (more = {}) =>
    add(box, "task", [
      { text: `${name} for ${requirement.id}`, from: requirement.id, check: `test -n ${name}`, milestone, ...more },
    ]);
  pick([
    () => add(box, "decision", [{ text: name, rationale: `Unlike ${decision.id}` }]),
    () => add(box, "requirement", [{ text: name, from: decision.id }]),
    () => add(box, "requirement", [{ text: name, from: decision.id, acceptance: `As ${requirement.id} is` }]),
    () => add(box, "milestone", [{ text: name, exit: `${task.id} ships` }]),
    () => addTask(),
    () => addTask({ supersedes: own.id }),
    () => addTask({ "depends-on": task.id }),
    () => addTask({ "depends-on": entries.findLast(({ id }) => id.startsWith("T-")).id }),
    () => box.ok("task", "note", task.id, "--text", `${name} see ${own.id} and ${requirement.id}`),
    () => box.ok("task", "edit", own.id, "--from", requirement.id, "--acceptance", `${name} as in ${decision.id}`),
    () => box.run("task", "edit", own.id, "--depends-on", task.id),
    () => box.run("task", "start", own.id, "--force").code === 0 && box.ok("task", "done", own.id),
    () =>
      box.ok(
        "section",
        "set",
        "plan",
        side === "ours" ? "Approach" : "Open questions",
        "--text",
        `Prose ${name} ${task.id}`,
      ),
    () => {
      box.ok("review", "start");
      box.ok("review", "done", "--verdict", "waived", "--reason", `${name} on ${task.id}`);
    },
  ])();
}

function repairAndCommit(box) {
  box.ok("repair");
  expect(unmerged(box)).toEqual([]);
  box.commit("Repair");
}

function replay(box, command, ...words) {
  for (let done = tryGit(box, command, ...words), stops = 0; !done; done = tryGit(box, command, "--continue")) {
    expect(++stops).toBeLessThan(10);
    box.ok("repair");
  }
}

/** Each leaves the joined work on the branch that is checked out. */
const WAYS = {
  "a merge": (box) => {
    box.git("checkout", "-q", "main");
    tryGit(box, "merge", "feature");
  },
  "a merge of main into the branch": (box) => {
    box.git("checkout", "-q", "feature");
    tryGit(box, "merge", "main");
  },
  "a merge that was committed with both sides kept": (box) => {
    box.git("checkout", "-q", "main");
    if (tryGit(box, "merge", "feature")) return;
    keepBoth(box);
    box.commit("Merge");
  },
  "a merge whose files a person has edited": (box) => {
    box.git("checkout", "-q", "main");
    tryGit(box, "merge", "--no-commit", "feature");
    for (const path of [BRAINSTORM, SPEC, PLAN]) box.write(path, `${box.read(path)}Read by a person.\n`);
  },
  "a rebase": (box) => {
    box.git("checkout", "-q", "feature");
    replay(box, "rebase", "main");
  },
  "cherry-picks": (box) => {
    box.git("checkout", "-q", "main");
    replay(box, "cherry-pick", "--keep-redundant-commits", "main..feature");
  },
};

function joinAndCheck(box, random, way, base) {
  const sides = Object.entries({ ours: "main", theirs: "feature" }).map(([side, branch]) => {
    for (let commit = random(3); commit >= 0; commit--) {
      on(box, branch, () => {
        for (let count = 1 + random(3); count >= 0; count--) edit(box, side, random);
      });
    }
    return factsOf(box);
  });
  WAYS[way](box);
  repairAndCommit(box);

  const [ours, theirs] = sides;
  const expected = ours.intersection(theirs).union(ours.union(theirs).difference(base));
  // Whoever keeps both sides also keeps a line that one side deleted, and that is their call.
  const isKept = (fact) => way.includes("kept") && fact.includes("- Proof:") && base.has(fact) && !expected.has(fact);
  expect([...factsOf(box)].filter((fact) => !isKept(fact)).sort()).toEqual([...expected].sort());
  expect(box.json("repair")).toMatchObject({ mended: [], unresolved: [] });
  return theirs;
}

for (const driver of [false, true]) {
  for (const [index, way] of Object.keys(WAYS).entries()) {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      test(`${way} ${driver ? "with" : "without"} the driver loses no entry and changes no link (seed ${seed})`, () => {
        const numbers = fc.sample(fc.noBias(fc.nat()), {
          seed: seed * 100 + index * 2 + Number(driver),
          numRuns: 2000,
        });
        const random = (below) => numbers.pop() % below;
        const box = forked({ driver, tasks: ["ours1", "theirs1", "ours2", "theirs2"] });
        finish(box, "T-01");
        box.commit("Begin");
        box.git("branch", "-f", "feature");
        const merged = joinAndCheck(box, random, way, factsOf(box));
        // The branch goes on in its old numbers, and is merged again or rebased.
        if (way === "a merge") joinAndCheck(box, random, Object.keys(WAYS)[random(5)], merged);
      });
    }
  }
}
