import { sandbox } from "./sandbox.ts";

export const DIR = "docs/projects/demo";
export const [PROJECT, BRAINSTORM, SPEC, PLAN, LEDGER] = [
  "project.md",
  "brainstorm.md",
  "spec.md",
  "plan.md",
  "ledger.jsonl",
].map((file) => `${DIR}/${file}`);

/** Adds entries in one call, filling in what a test does not care about. */
export function add(box, kind, items) {
  const defaults = (item) =>
    ({
      requirement: { acceptance: "It can be seen" },
      task: { acceptance: "It works", from: "REQ-01", ...(item.check ? {} : { verify: "Look at it" }) },
    })[kind];
  const filled = items.map((item, index) => ({ text: `${kind} ${index + 1}`, ...defaults(item), ...item }));
  return JSON.parse(box.ok(kind, "add", "--batch", "-", "--json", { stdin: JSON.stringify(filled) })).ids;
}

/** Takes a new project, through the real commands, as far as `phase`. Entries are batch items. */
export function buildProject(box, options = {}) {
  const { name = "Demo", phase = "execute", requirements = [{ from: "D-01" }], milestones, tasks = [{}] } = options;
  box.ok("new", name);
  add(box, "decision", options.decisions ?? [{}]);
  box.ok("section", "set", "brainstorm", "Out of scope", "--text", "The rest");
  if (phase === "brainstorm") return box;
  box.ok("advance");
  add(box, "requirement", requirements);
  for (const section of ["In scope", "Out of scope"]) box.ok("section", "set", "spec", section, "--text", "Some");
  if (phase === "spec") return box;
  box.ok("advance");
  if (milestones) add(box, "milestone", milestones);
  if (tasks.length > 0) add(box, "task", tasks);
  if (phase !== "plan") box.ok("advance");
  return box;
}

/** A sandbox that holds the project `demo`. It takes the options of `sandbox` and of `buildProject`, and `config`. */
export function project(options = {}) {
  const box = sandbox(options);
  for (const [key, value] of Object.entries(options.config ?? {})) box.ok("config", "set", key, String(value));
  return buildProject(box, options);
}

export function finish(box, ...ids) {
  for (const id of ids) {
    box.ok("task", "start", id);
    box.ok("task", "done", id);
  }
}

export function passReview(box, ...flags) {
  box.ok("review", "start", ...flags);
  box.ok("review", "done", "--verdict", "ready-to-merge", ...flags);
}
