import { join } from "node:path";
import * as t from "typanion";
import { normalizeKey, scalarText } from "../documents/yaml-read.ts";
import { unreadable } from "../errors.ts";
import { DRIVEN_NAMES, type DrivenName, drivenName } from "../harnesses/drivers/table.ts";
import { ROLE_NAMES } from "../harnesses/roles/names.ts";
import { readUserConfig, userConfigFolder } from "../workspace/user-config.ts";
import { CONFIG_FILE, type Workspace } from "../workspace/workspace.ts";

export interface RouteSetting {
  readonly harness?: DrivenName;
  readonly model?: string;
  readonly effort?: string;
  readonly fallback?: RouteSetting;
}

/** By role, or `default`. */
export type RoutingConfig = ReadonlyMap<string, RouteSetting>;

const CHOICE_KEYS = ["harness", "model", "effort"];

function entriesOf(value: unknown, file: string, where: string, known: readonly string[]): Map<string, unknown> {
  if (value === null || value === undefined) return new Map();
  if (Array.isArray(value) || !t.isRecord(t.isUnknown())(value)) {
    throw unreadable(file, null, `${where} must be a mapping, with keys from ${known.join(", ")}.`);
  }
  const entries = new Map(Object.entries(value).map(([key, item]) => [normalizeKey(key), item]));
  const unknown = [...entries.keys()].find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw unreadable(file, null, `${where} has no key ${unknown}. Known: ${known.join(", ")}.`);
  return entries;
}

function parseSetting(value: unknown, file: string, where: string, keys = [...CHOICE_KEYS, "fallback"]): RouteSetting {
  const entries = entriesOf(value, file, where, keys);
  const [typed, model, effort] = CHOICE_KEYS.map((key) => {
    const raw = entries.get(key) ?? "";
    const text = scalarText(raw)?.trim();
    // A value becomes an argument, where a leading dash would make it a flag.
    if (typeof raw === "object" || /^-|\p{Cc}/u.test(text ?? "")) {
      throw unreadable(file, null, `${where}.${key} must be a name.`);
    }
    return text || undefined;
  });
  const harness = typed === undefined ? undefined : drivenName(typed);
  if (typed && !harness) throw unreadable(file, null, `${where}.harness must be one of ${DRIVEN_NAMES.join(", ")}.`);
  const spare = entries.get("fallback");
  const fallback = spare ? parseSetting(spare, file, `${where}.fallback`, CHOICE_KEYS) : undefined;
  return { harness, model, effort: effort?.toLowerCase(), fallback };
}

export function parseRouting(value: unknown, file: string): [string, RouteSetting][] {
  const roles = entriesOf(value, file, "routing", ["default", ...ROLE_NAMES]);
  return [...roles].map(([role, setting]) => [role, parseSetting(setting, file, `routing.${role}`)]);
}

/** A role in the repo's config replaces that role in the user's. */
export function readRouting(workspace: Workspace | null): RoutingConfig {
  return new Map([
    ...parseRouting(readUserConfig().get("routing"), join(userConfigFolder(), "config.yaml")),
    ...parseRouting(workspace?.raw.get("routing"), CONFIG_FILE),
  ]);
}
