import { messageOf, type SpecfloError, unreadable } from "../errors.ts";
import { describeSize, MAX_SETTINGS_BYTES, MAX_YAML_ALIASES } from "./limits.ts";
import { lineAt } from "./lines.ts";

export type Mapping = ReadonlyMap<string, unknown>;

/** Where a piece of YAML came from, for error messages. */
export interface YamlOrigin {
  readonly file: string;
  /** Lines of the file that come before the YAML. */
  readonly linesBefore?: number;
}

/** The `yaml` package keeps comments and positions but slows start-up, so it loads on first use. */
export function yamlLibrary(): typeof import("yaml") {
  return require("yaml");
}

/** `Active-Project` and `active_project` are one key. */
export function normalizeKey(key: string): string {
  return key.trim().toLowerCase().replaceAll("-", "_");
}

/** The top-level keys of config or front matter. A document that is no mapping has none; of two equal keys the last wins. */
export function readMapping(text: string, origin: YamlOrigin): Mapping {
  if (text.length > MAX_SETTINGS_BYTES) {
    throw unreadable(origin.file, null, `its YAML is over the limit of ${describeSize(MAX_SETTINGS_BYTES)}.`);
  }
  let value: unknown;
  try {
    // Bun reads a CRLF inside a quoted value that spans lines as two line breaks.
    value = Bun.YAML.parse(text.replaceAll("\r\n", "\n"));
  } catch (error) {
    throw syntaxError(text, origin, error);
  }
  const mapping = new Map<string, unknown>();
  if (typeof value !== "object" || value === null || Array.isArray(value)) return mapping;
  for (const [key, item] of Object.entries(value)) mapping.set(normalizeKey(key), item);
  return mapping;
}

/** Any YAML or JSON that a user supplies, with bounded aliases. Under `failsafe` every scalar stays the text that was typed. */
export function readYaml(text: string, origin: YamlOrigin, schema: "core" | "failsafe" = "core"): unknown {
  try {
    return yamlLibrary().parse(text, { schema, maxAliasCount: MAX_YAML_ALIASES, logLevel: "error" });
  } catch (error) {
    throw syntaxError(text, origin, error);
  }
}

/** A scalar as text, since `name: 2027` is still a name. Blank and non-scalar values give null. */
export function scalarText(value: unknown): string | null {
  return value === null || value === undefined || value === "" || typeof value === "object" ? null : String(value);
}

function syntaxError(text: string, { file, linesBefore = 0 }: YamlOrigin, error: unknown): SpecfloError {
  const marker = /^(<{7}|>{7})( |$)/m.exec(text);
  if (marker) return conflictMarkerError(file, linesBefore + lineAt(text, marker.index));
  if (error instanceof RangeError || /call stack/i.test(messageOf(error))) {
    return unreadable(file, null, "its YAML is nested too deeply.");
  }
  const [first] = yamlLibrary().parseDocument(text, { prettyErrors: false }).errors;
  const line = first ? linesBefore + lineAt(text, first.pos[0]) : null;
  return unreadable(file, line, `invalid YAML (${first?.message ?? messageOf(error)}). Correct it by hand.`);
}

export function conflictMarkerError(file: string, line: number): SpecfloError {
  return unreadable(file, line, "a git conflict marker. Run `specflo repair`, or settle the conflict by hand.");
}
