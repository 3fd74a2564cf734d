import { readFileSync } from "node:fs";
import { join } from "node:path";

const PHASE_SKILLS = { coach: ["brainstorm", "research", "spec", "plan"], builder: ["execute"] };

/** Keyed `role` or `role/skill`. Import it `with { type: "macro" }`, so that the files are read at build time. */
export function builtInPrompts(): Record<string, string> {
  const skills = join(import.meta.dir, "../../../../skills");
  const roles = [...new Bun.Glob("**/*.md").scanSync({ cwd: join(skills, "roles") })].sort();
  const files = [
    ...roles.map((file) => [file.slice(0, -".md".length).replaceAll("\\", "/"), `roles/${file}`] as const),
    ...Object.entries(PHASE_SKILLS).flatMap(([role, names]) =>
      names.map((name) => [`${role}/${name}`, `specflo-${name}/SKILL.md`] as const),
    ),
  ];
  return Object.fromEntries(files.map(([key, file]) => [key, readFileSync(join(skills, file), "utf8")]));
}
