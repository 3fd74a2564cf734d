import { join } from "node:path";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { readText } from "../../workspace/files.ts";
import type { Places } from "../places.ts";
import { contentHash } from "../skills/stamp.ts";
import { fileStep, isLink, type Step, withBackup } from "../step.ts";
import { ownFolder } from "../table.ts";
import type { Target } from "../targets.ts";
import { ROLE_NAMES, ROLES, type Role } from "./names.ts";

interface Shim {
  readonly name: string;
  /** Quoted as JSON, which YAML and TOML both read. */
  readonly description: string;
  readonly body: string;
}

interface ShimFormat {
  readonly file: (name: string) => string;
  /** Where it differs from the harness's own folder in a repo. */
  readonly projectFolder?: string;
  /** The stamp, a comment, goes in place of `STAMP_LINE`. */
  readonly text: (shim: Shim) => string;
}

const STAMP_LINE = "# installer: specflo";
const STAMPED = /^# installer: specflo (sha256:[0-9a-f]+)/m;

const markdown = (keys: string, body: string): string => `---\n${keys}\n${STAMP_LINE}\n---\n\n${body}\n`;
const named: ShimFormat = {
  file: (name) => `agents/${name}.md`,
  text: ({ name, description, body }) => markdown(`name: ${name}\ndescription: ${description}`, body),
};

/** Hermes has no file format for this. pi has no subagents, so it gets a slash command for each role. */
const FORMATS: Readonly<Record<string, ShimFormat>> = {
  "claude-code": named,
  cursor: named,
  gemini: named,
  copilot: { ...named, file: (name) => `agents/${name}.agent.md`, projectFolder: ".github" },
  opencode: { ...named, text: ({ description, body }) => markdown(`description: ${description}\nmode: all`, body) },
  codex: {
    file: (name) => `agents/${name}.toml`,
    text: ({ name, description, body }) =>
      `${STAMP_LINE}\nname = "${name}"\ndescription = ${description}\ndeveloper_instructions = ${JSON.stringify(body)}\n`,
  },
  pi: {
    file: (name) => `prompts/${name}.md`,
    text: ({ description, body }) => markdown(`description: ${description}`, `${body}\n\n$ARGUMENTS`),
  },
};

function shimText(format: ShimFormat, role: Role): string {
  const text = format.text({
    name: `specflo-${role}`,
    description: JSON.stringify(`${ROLES[role]}. Only for a repo that has a .specflo folder.`),
    body: `Run \`specflo prompt ${role}\` in the shell, and follow what it prints. If it cannot be run, say so and stop.`,
  });
  return text.replace(STAMP_LINE, `${STAMP_LINE} ${contentHash(text)}`);
}

function isUnedited(text: string): boolean {
  return STAMPED.exec(text)?.[1] === contentHash(text.replace(STAMPED, STAMP_LINE));
}

/** Only `install` adds a shim. One that a person edited is changed only with `force`, and another's file never removed. */
export function planShims(
  verb: "install" | "update" | "uninstall",
  targets: readonly Target[],
  places: Places,
  force: boolean,
): Step[] {
  return targets.flatMap(({ harness, scope }) => {
    const format = FORMATS[harness.name];
    if (!format) return [];
    const inRepo = scope === "project" && format.projectFolder;
    const folder = inRepo ? join(places.project, inRepo) : ownFolder(harness, scope, places);
    return ROLE_NAMES.flatMap((role): Step | never[] => {
      const place = { subject: `the ${role} for ${harness.name}`, path: join(folder, format.file(`specflo-${role}`)) };
      if (isLink(place.path))
        return { ...place, outcome: "kept", note: "A subagent that is a symlink is never touched." };
      const before = readText(place.path, place.path, MAX_SETTINGS_BYTES);
      if (verb !== "install" && !STAMPED.test(before ?? "")) return [];
      const after = verb === "uninstall" ? null : shimText(format, role);
      if (before && after && contentHash(before) === contentHash(after)) return { ...place, outcome: "current" };
      const outcome = after === null ? "removed" : before === null ? "installed" : "updated";
      const step = fileStep({ ...place, outcome }, before, after);
      if (before === null || isUnedited(before)) return step;
      const note = "A kept subagent was edited, or is not specflo's. --force goes ahead, keeping a backup.";
      return force ? withBackup(step, place.path) : { ...place, outcome: "kept", note };
    });
  });
}
