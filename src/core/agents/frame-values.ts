import type { Frame } from "./json-lines.ts";

/** A value deep in an event, which may lack any part of the path. */
export function at(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce((inner, key) => (inner as Frame | null | undefined)?.[key], value);
}

/** The sum of the numbers at dotted paths. Anything else counts as nothing. */
export function sumAt(value: unknown, ...paths: readonly string[]): number {
  const numbers = paths.map((path) => at(value, ...path.split(".")));
  return numbers.reduce<number>((sum, part) => sum + (typeof part === "number" && part > 0 ? part : 0), 0);
}

export function textAt(value: unknown, ...path: readonly string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === "string" ? found : undefined;
}

/** For a field that should be text. Anything else is shown as its JSON, since not every object converts to a string. */
export function asText(value: unknown = ""): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
