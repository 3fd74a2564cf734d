import { Command } from "clipanion";
import type { SpecfloClass } from "../registry.ts";

export interface Positional {
  readonly name: string;
  readonly required: boolean;
  /** Whether it takes all the words that are left. */
  readonly rest: boolean;
}

interface Declared {
  readonly name: string;
  readonly required?: boolean | number;
}

/** Clipanion's usage line drops the name of a rest argument, so each field is asked to declare itself again. */
export function positionalsOf(command: SpecfloClass): Positional[] {
  const found: Positional[] = [];
  const adder =
    (rest: boolean) =>
    ({ name, required = !rest }: Declared): void =>
      void found.push({ name, required: Boolean(required), rest });
  const builder = { addPositional: adder(false), addRest: adder(true), addProxy: adder(true), addOption: () => {} };
  for (const [key, field] of Object.entries(new command())) {
    if (field?.[Command.isOption]) field.definition(builder, key);
  }
  return found;
}
