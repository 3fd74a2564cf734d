import type { Document } from "yaml";
import { messageOf, type SpecfloError, unreadable } from "../errors.ts";
import { describeSize, isOver, MAX_SETTINGS_BYTES, MAX_YAML_ALIASES, MAX_YAML_ALIASES_IN_ALL } from "./limits.ts";
import { lineAt, refuseBareReturns } from "./lines.ts";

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
  if (isOver(text, MAX_SETTINGS_BYTES)) {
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
    refuseDeepNesting(text);
    const document = yamlLibrary().parseDocument(text, { ...PARSING, schema });
    if (document.errors[0]) throw document.errors[0];
    checkKeysAndAliases(document);
    // The library counts the anchor itself as one use.
    return document.toJS({ maxAliasCount: MAX_YAML_ALIASES + 1 });
  } catch (error) {
    throw syntaxError(text, origin, error);
  }
}

/** The library's own search for repeated keys takes quadratic time. */
const PARSING = { uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;

/** The library would fill memory before its stack overflowed. Bun's parser overflows at once. */
function refuseDeepNesting(text: string): void {
  try {
    Bun.YAML.parse(text);
  } catch (error) {
    if (error instanceof RangeError) throw error;
  }
}

function checkKeysAndAliases(document: Document): void {
  const { visit, isScalar, YAMLParseError } = yamlLibrary();
  let aliases = 0;
  visit(document, {
    Alias() {
      if (++aliases > MAX_YAML_ALIASES_IN_ALL) throw new Error("Excessive aliasing");
    },
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { value, range } of items.map(({ key }) => key).filter(isScalar)) {
        const at = range?.[0] ?? 0;
        if (seen.has(value)) throw new YAMLParseError([at, at], "DUPLICATE_KEY", "Map keys must be unique");
        seen.add(value);
      }
    },
  });
}

/** A scalar as text, since `name: 2027` is still a name. Blank and non-scalar values give null. */
export function scalarText(value: unknown): string | null {
  return value === null || value === undefined || value === "" || typeof value === "object" ? null : String(value);
}

/** Slips that the library blames on something else, or on a later line. Each pattern ends on the line at fault. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^\s*(?:```|~~~)/, "it is wrapped in a code fence. Take the fence away."],
  [/^\s*\/\//, "a comment starts with //. Take it away, or start it with #."],
  [/^[ \t-]{0,80}\w[\w-]{0,80}:\u00a0/m, "a no-break space follows the colon. Type an ordinary space there."],
  [/^\t+(?:- |\w[\w-]{0,80}: )/m, "it is indented with a tab. YAML takes only spaces."],
];

function syntaxError(text: string, { file, linesBefore = 0 }: YamlOrigin, error: unknown): SpecfloError {
  const marker = /^(<{7}|>{7})( |$)/m.exec(text);
  if (marker) return conflictMarkerError(file, linesBefore + lineAt(text, marker.index));
  if (error instanceof RangeError || /call stack/i.test(messageOf(error))) {
    return unreadable(file, null, "its YAML is nested too deeply.");
  }
  if (/excessive alias/i.test(messageOf(error))) {
    return unreadable(
      file,
      null,
      `it has over ${MAX_YAML_ALIASES} YAML aliases of one anchor, or over ${MAX_YAML_ALIASES_IN_ALL} in all. Write some out.`,
    );
  }
  refuseBareReturns(text, file);
  for (const [pattern, cause] of SLIPS) {
    const slip = pattern.exec(text);
    if (slip)
      return unreadable(file, linesBefore + lineAt(text, slip.index + slip[0].length - 1), `invalid YAML: ${cause}`);
  }
  const { parseDocument, YAMLParseError } = yamlLibrary();
  const first = error instanceof YAMLParseError ? error : parseDocument(text, PARSING).errors[0];
  const line = first ? linesBefore + lineAt(text, first.pos[0]) : null;
  return unreadable(file, line, `invalid YAML (${first?.message ?? messageOf(error)}). Correct it by hand.`);
}

export function conflictMarkerError(file: string, line: number): SpecfloError {
  return unreadable(file, line, "a git conflict marker. Run `specflo repair`, or settle the conflict by hand.");
}
