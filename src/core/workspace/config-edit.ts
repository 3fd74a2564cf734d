import { join } from "node:path";
import { eolOf, withEol } from "../documents/lines.ts";
import { editMapping, keySpans, type YamlValue, yamlScalar } from "../documents/yaml-edit.ts";
import { normalizeKey } from "../documents/yaml-read.ts";
import { SpecfloError, unreadable } from "../errors.ts";
import { CONFIG_KEYS, CONFIG_NAMES, type ConfigName } from "./config-keys.ts";
import { CONFIG_FILE, parseWorkspace, type Workspace } from "./workspace.ts";
import type { Edit } from "./writer.ts";

/** `undefined` unsets a key. */
export type ConfigChanges = { readonly [Name in ConfigName]?: YamlValue | undefined };

export interface ConfigUpdate {
  readonly edits: readonly Edit[];
  /** What to tell the user on stderr. */
  readonly notes: readonly string[];
  readonly workspace: Workspace;
}

const ORIGIN = { file: CONFIG_FILE };
const defaultLine = (name: ConfigName): string => `# ${name}: ${yamlScalar(CONFIG_KEYS[name].fallback)}`;
const commentedLine = (name: ConfigName): RegExp => new RegExp(`^#[ \\t]*${name}:.*$`, "m");

export function configName(typed: string): ConfigName {
  const name = CONFIG_NAMES.find((known) => known === normalizeKey(typed));
  if (!name) throw new SpecfloError("not-found", `No setting is named ${typed}. Known: ${CONFIG_NAMES.join(", ")}.`);
  return name;
}

/** Changes keys in place, and adds any setting that the file does not mention yet, commented out at its default. */
export function updateConfig(workspace: Workspace, changes: ConfigChanges): ConfigUpdate {
  const { root, configText: before, raw } = workspace;
  keySpans(before, ORIGIN);
  const missing = CONFIG_NAMES.filter((name) => !raw.has(name) && !commentedLine(name).test(before));
  const blocks = missing.map((name) => `# ${CONFIG_KEYS[name].about}\n${defaultLine(name)}\n`);
  const gap = before === "" || blocks.length === 0 ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  let text = before + withEol(gap + blocks.join("\n"), eolOf(before));

  for (const name of CONFIG_NAMES) if (name in changes) text = withSetting(text, name, changes[name]);

  const updated = parseWorkspace(root, text);
  const wanted = Object.entries({ ...Object.fromEntries(raw), ...changes }).filter(([, value]) => value !== undefined);
  if (!Bun.deepEquals(Object.fromEntries(updated.raw), Object.fromEntries(wanted))) {
    throw unreadable(CONFIG_FILE, null, "it is laid out in a way that specflo cannot edit. Make the change by hand.");
  }
  return {
    edits: text === before ? [] : [{ kind: "write", path: join(root, CONFIG_FILE), text }],
    notes: before && missing.length > 0 ? [`Added to ${CONFIG_FILE}, at their defaults: ${missing.join(", ")}.`] : [],
    workspace: updated,
  };
}

function withSetting(text: string, name: ConfigName, value: YamlValue | undefined): string {
  const spans = keySpans(text, ORIGIN);
  const span = spans.get(name);
  if (value === undefined) return span ? text.slice(0, span.start) + defaultLine(name) + text.slice(span.end) : text;

  // A commented line other than the default's is the user's own note, and stays.
  const lines = text.split("\n");
  const index = span ? -1 : lines.findIndex((line) => line.trimEnd() === defaultLine(name));
  const line = lines[index];
  if (line === undefined) return editMapping(text, { [name]: yamlScalar(value) }, ORIGIN, eolOf(text));
  return lines.with(index, `${name}: ${yamlScalar(value)}${line.slice(line.trimEnd().length)}`).join("\n");
}
