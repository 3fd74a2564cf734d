import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stamped } from "../../src/core/harnesses/skills/stamp.ts";
import { BINARY, CHECKOUT } from "../support/environment.ts";
import { sandbox, until } from "../support/sandbox.ts";

export const SKILL_NAMES = [...new Bun.Glob("*/SKILL.md").scanSync(join(CHECKOUT, "skills"))].map(dirname).sort();

/** A sandbox whose home has these folders, as the harnesses leave them. `at` gives a path in that home. */
export function machine(folders, options = {}) {
  const box = sandbox(options);
  const at = (path) => join(box.home, path);
  for (const folder of folders) mkdirSync(at(folder), { recursive: true });
  return { ...box, at };
}

/** Every file under a folder with its text, to show that nothing changed. */
export function snapshot(folder) {
  const files = [...new Bun.Glob("**").scanSync({ cwd: folder, dot: true })].sort();
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
}

/** The folders, from the sandbox's base, that hold our skills. */
export function stockedFolders(box) {
  const suffix = "/specflo-plan/SKILL.md";
  const files = [...new Bun.Glob(`**${suffix}`).scanSync({ cwd: box.base, dot: true })];
  return files.map((file) => file.slice(0, -suffix.length)).sort();
}

export const backups = (box) => Object.values(snapshot(box.at(".config/specflo/replaced")));

/** A skill as another release of specflo would have installed it. */
export function skillFrom(version) {
  return stamped("---\nname: specflo-plan\ndescription: Another text.\n---\n\nOther steps.\n", version);
}

/** Runs specflo on a terminal, sending each `[question, keys]` pair's keys once its question shows. */
export async function atTerminal(box, args, replies) {
  let screen = "";
  const terminal = { cols: 120, rows: 40, data: (_terminal, bytes) => (screen += Buffer.from(bytes)) };
  const child = Bun.spawn([BINARY, ...args], { cwd: box.root, env: box.env, terminal, timeout: 50_000 });
  for (const [question, keys] of replies) {
    await until(() => screen.includes(question), `the question "${question}"`);
    child.terminal.write(keys);
  }
  const code = await child.exited;
  child.terminal.close();
  return code;
}
