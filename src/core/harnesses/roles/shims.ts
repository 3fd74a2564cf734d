import { join } from "node:path";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { attempt } from "../../errors.ts";
import { readText } from "../../workspace/files.ts";
import type { Places } from "../places.ts";
import type { Condition } from "../skills/inspect.ts";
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

export interface ShimCopy {
  readonly role: Role;
  readonly target: Target;
  readonly path: string;
  readonly condition: Condition;
}

function shimPlaces(targets: readonly Target[], places: Places): (Omit<ShimCopy, "condition"> & { wanted: string })[] {
  return targets.flatMap((target) => {
    const { harness, scope } = target;
    const format = FORMATS[harness.name];
    if (!format) return [];
    const inRepo = scope === "project" && format.projectFolder;
    const folder = inRepo ? join(places.project, inRepo) : ownFolder(harness, scope, places);
    return ROLE_NAMES.map((role) => ({
      role,
      target,
      path: join(folder, format.file(`specflo-${role}`)),
      wanted: shimText(format, role),
    }));
  });
}

const readShim = (path: string): string | null => readText(path, path, MAX_SETTINGS_BYTES);

function conditionOf(text: string | null, wanted: string): Condition {
  if (text === null) return "absent";
  if (contentHash(text) === contentHash(wanted)) return "current";
  if (!STAMPED.test(text)) return "unstamped";
  return isUnedited(text) ? "stale" : "edited";
}

/** The shims that are there. They are optional, so one that is absent is not worth a line. */
export function installedShims(targets: readonly Target[], places: Places): ShimCopy[] {
  return shimPlaces(targets, places).flatMap(({ wanted, ...place }): ShimCopy | never[] => {
    if (isLink(place.path)) return { ...place, condition: "linked" };
    const text = attempt(() => readShim(place.path));
    if (text === null) return [];
    return { ...place, condition: typeof text === "string" ? conditionOf(text, wanted) : "unstamped" };
  });
}

/** Only `install` adds a shim. One that a person edited is changed only with `force`, and another's file never removed. */
export function planShims(
  verb: "install" | "update" | "uninstall",
  targets: readonly Target[],
  places: Places,
  force: boolean,
): Step[] {
  return shimPlaces(targets, places).flatMap(({ role, target, path, wanted }): Step | never[] => {
    const place = { subject: `the ${role} for ${target.harness.name}`, path };
    if (isLink(path)) return { ...place, outcome: "kept", note: "A subagent that is a symlink is never touched." };
    const before = readShim(path);
    const condition = conditionOf(before, wanted);
    if (verb !== "install" && (condition === "absent" || condition === "unstamped")) return [];
    const after = verb === "uninstall" ? null : wanted;
    if (after !== null && condition === "current") return { ...place, outcome: "current" };
    const outcome = after === null ? "removed" : before === null ? "installed" : "updated";
    const step = fileStep({ ...place, outcome }, before, after);
    if (condition !== "edited" && condition !== "unstamped") return step;
    const note = "A kept subagent was edited, or is not specflo's. --force goes ahead, keeping a backup.";
    return force ? withBackup(step, path) : { ...place, outcome: "kept", note };
  });
}
