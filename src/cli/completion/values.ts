import type { Invocation } from "../command.ts";
import { SHELLS } from "./scripts.ts";

export interface Candidate {
  readonly word: string;
  readonly about: string;
}

type Source = (invocation: Invocation) => Candidate[];

const shells: Source = () => SHELLS.map((word) => ({ word, about: "" }));

/** Matched against a command's path followed by the name of its argument or option. The first match wins. */
const SOURCES: readonly (readonly [RegExp, Source])[] = [[/^completion shell$/, shells]];

export function valuesFor(path: readonly string[], name: string, invocation: Invocation): Candidate[] {
  const place = [...path, name].join(" ");
  return SOURCES.find(([pattern]) => pattern.test(place))?.[1](invocation) ?? [];
}
