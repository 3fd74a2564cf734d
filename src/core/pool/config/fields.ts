import { isAgentName } from "../../agents/paths.ts";
import { normalizeKey } from "../../documents/yaml-read.ts";
import { parseDuration } from "../../workspace/duration.ts";

/** Reads one value of YAML's failsafe schema, in which every scalar is text. Undefined rejects it. */
export interface Field<Value> {
  readonly accepts: string;
  readonly parse: (raw: unknown) => Value | undefined;
  /** Without one, the key is required. */
  readonly fallback?: Value;
}

export type Values<Fields> = { readonly [Key in keyof Fields]: Fields[Key] extends Field<infer Value> ? Value : never };

/** Takes a fault of one entry, by field. */
export type Complain = (field: string, problem: string) => void;

const scalar = <Value>(accepts: string, parse: (text: string) => Value | undefined): Field<Value> => ({
  accepts,
  parse: (raw) => (typeof raw === "string" && !raw.includes("\0") ? parse(raw.trim()) : undefined),
});

export const matching = (accepts: string, pattern: RegExp): Field<string> =>
  scalar(accepts, (value) => (pattern.test(value) ? value : undefined));

export const oneOf = <Word extends string>(words: readonly Word[]): Field<Word> =>
  scalar(`one of ${words.join(", ")}`, (value) => words.find((word) => word === value.toLowerCase()));

export const text = matching("text", /\S/);
export const variable = matching("the name of an environment variable", /^[A-Za-z_]\w*$/);
export const name = scalar("a name of letters, digits, dots, dashes and underscores", (value) =>
  isAgentName(value) ? value : undefined,
);
export const count = scalar("a whole number from 1 to 9999", (value) =>
  /^[1-9]\d{0,3}$/.test(value) ? Number(value) : undefined,
);
export const flag = scalar("true or false", (value) =>
  /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : undefined,
);
export const duration = scalar(
  "a time with its unit, such as 90s, 30m or 2h",
  (value) => (/[a-z]$/i.test(value) && parseDuration(value)) || undefined,
);
export const entries: Field<readonly unknown[]> = {
  accepts: "a list",
  parse: (raw) => (Array.isArray(raw) ? raw : undefined),
  fallback: [],
};

export function optional<Value, Fallback>(field: Field<Value>, fallback: Fallback): Field<Value | Fallback> {
  return { ...field, fallback };
}

/** One value alone counts as a list of one. */
export function listOf<Value>(field: Field<Value>): Field<readonly Value[]> {
  const parse = (raw: unknown): Value[] | undefined => {
    const values = [raw].flat().map(field.parse);
    return values.includes(undefined) ? undefined : (values as Value[]);
  };
  return { accepts: `a list, each item ${field.accepts}`, parse, fallback: [] };
}

/** Null if a value is missing or wrong. A fault never quotes a value, which may be a key pasted in the wrong place. */
export function readFields<Fields extends Record<string, Field<unknown>>>(
  raw: unknown,
  fields: Fields,
  complain: Complain,
): Values<Fields> | null {
  if (raw && (typeof raw !== "object" || Array.isArray(raw))) {
    complain("", "must be a mapping of keys to values");
    return null;
  }
  const given = new Map<string, unknown>();
  for (const [typed, value] of Object.entries(raw ?? {})) {
    const key = normalizeKey(typed);
    if (!Object.hasOwn(fields, key)) complain(typed, `is not one of ${Object.keys(fields).join(", ")}`);
    else if (given.has(key)) complain(key, "is given twice");
    given.set(key, value);
  }
  const values = Object.entries(fields).map(([key, { accepts, parse, fallback }]) => {
    const typed = given.get(key);
    const value = typed ? parse(typed) : fallback;
    if (value === undefined) complain(key, typed ? `must be ${accepts}` : `is missing; give ${accepts}`);
    return [key, value];
  });
  return values.some(([, value]) => value === undefined) ? null : Object.fromEntries(values);
}
