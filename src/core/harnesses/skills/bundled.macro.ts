import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { contentHash } from "./stamp.ts";

// Import these `with { type: "macro" }`, so that they are read at build time.

export interface BundledSkill {
  readonly name: string;
  readonly text: string;
}

export function bundledSkills(): BundledSkill[] {
  const cwd = join(import.meta.dir, "../../../../skills");
  const files = [...new Bun.Glob("*/SKILL.md").scanSync({ cwd })].sort();
  return files.map((file) => ({ name: dirname(file), text: readFileSync(join(cwd, file), "utf8") }));
}

export function bundledHashes(): { name: string; hash: string }[] {
  return bundledSkills().map(({ name, text }) => ({ name, hash: contentHash(text) }));
}
