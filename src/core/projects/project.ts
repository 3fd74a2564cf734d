import { frontMatterText, readFrontMatter } from "../documents/front-matter.ts";
import { lineAt } from "../documents/lines.ts";
import { firstLine } from "../documents/values.ts";
import { type YamlValue, yamlScalar } from "../documents/yaml-edit.ts";
import { type Mapping, scalarText } from "../documents/yaml-read.ts";
import { unreadable } from "../errors.ts";

export const PROJECT_FILE = "project.md";
export const PHASES = ["brainstorm", "spec", "plan", "execute"] as const;
const STATUSES = ["active", "shelved", "complete"] as const;

export type Phase = (typeof PHASES)[number];
export type ProjectStatus = (typeof STATUSES)[number];
export type Priority = 1 | 2 | 3;

/** Work with no priority sorts in the middle. */
export const DEFAULT_PRIORITY = 2;
export const NO_SUMMARY = "(needs summary)";

export interface Project {
  /** The folder's name. */
  readonly slug: string;
  readonly name: string;
  readonly created: string;
  readonly phase: Phase;
  readonly status: ProjectStatus;
  readonly summary: string | null;
  readonly completed: string | null;
  readonly shelvedReason: string | null;
  readonly priority: Priority | null;
  readonly branch: string | null;
  /** Made by `specflo quick`, and completed by its last task. */
  readonly quick: boolean;
  /** The whole front matter, for the keys that other features keep there. */
  readonly keys: Mapping;
}

export function parseProject(text: string, file: string, slug: string): Project {
  const keys = readFrontMatter(text, file);
  const value = (key: string): string | null => scalarText(keys.get(key));
  const oneOf = <Word extends string>(key: string, words: readonly Word[]): Word => {
    const typed = value(key)?.trim().toLowerCase();
    const word = words.find((known) => known === typed);
    if (word) return word;
    const line = lineAt(text, Math.max(0, text.search(new RegExp(`^${key}\\b`, "im"))));
    throw unreadable(
      file,
      line,
      `${key} must be one of ${words.join(", ")}, but is ${firstLine(typed ?? "missing", 40)}.`,
    );
  };
  return {
    slug,
    name: value("name") ?? slug,
    created: value("created") ?? "",
    phase: oneOf("phase", PHASES),
    status: oneOf("status", STATUSES),
    summary: value("summary"),
    completed: value("completed"),
    shelvedReason: value("shelved_reason"),
    priority: parsePriority(value("priority")),
    branch: value("branch"),
    quick: keys.get("quick") === true,
    keys,
  };
}

export function parsePriority(text: string | null): Priority | null {
  const digit = text && /^p?([123])\b/i.exec(text)?.[1];
  return digit ? (Number(digit) as Priority) : null;
}

export function nextPhase(phase: Phase): Phase | null {
  return PHASES[PHASES.indexOf(phase) + 1] ?? null;
}

export type ProjectKeys = Readonly<Record<string, YamlValue | undefined>>;

export function formatKeys(keys: ProjectKeys): Record<string, string | undefined> {
  return Object.fromEntries(
    Object.entries(keys).map(([key, value]) => [key, value === undefined ? undefined : yamlScalar(value)]),
  );
}

export function projectText(name: string, phase: Phase, keys: ProjectKeys): string {
  return `${frontMatterText(formatKeys(keys))}\n# ${firstLine(name)}\n\n_(phase: ${phase})_\n`;
}
