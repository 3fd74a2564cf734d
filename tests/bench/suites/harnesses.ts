import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stamped } from "../../../src/core/harnesses/skills/stamp.ts";

export default function harnesses(bench) {
  const [cwd, HOME] = [bench.folder("harnesses/repo"), bench.folder("harnesses/home")];
  for (const folder of [".claude", ".codex", ".pi", ".hermes"]) mkdirSync(join(HOME, folder));
  const at = { cwd, env: { HOME } };
  bench.specflo(["init"], at);
  bench.specflo(["new", "Bench"], at);

  const [status, read] = [["status", "--json"], { ...at, must: 3 }];
  bench.time("status, stale notice switched off", status, { ...read, env: { HOME, CI: "1" } });
  bench.time("status, no skills installed", status, read);
  const clear = () => rmSync(join(HOME, ".claude/skills"), { recursive: true, force: true });
  bench.time("skills install, one folder", ["skills", "install", "--harness", "claude-code"], { ...at, before: clear });
  bench.specflo(["setup"], at);
  bench.time("status, skills current in three folders", status, read);
  bench.time("skills status", ["skills", "status"], read);
  bench.time("setup, nothing to change", ["setup"], { ...at, must: 5 });
  const unhook = () => rmSync(join(cwd, ".claude/settings.json"));
  bench.time("hook install", ["hook", "install"], { ...at, before: unhook, must: 5 });

  writeFileSync(join(HOME, ".claude/skills/specflo-plan/SKILL.md"), stamped("---\nname: specflo-plan\n---\n", "0.9.0"));
  bench.time("status, printing the stale notice", status, read);
}
