import { normalizeKey } from "../../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../../errors.ts";
import { type Complain, type Field, readFields, type Values } from "./fields.ts";

/** Entries by name. A null one is declared but faulty, so that whatever names it adds no second fault. */
export type Declared<Entry> = ReadonlyMap<string, Entry | null>;

/** Collects every fault of a configuration, each with its file, entry and field. */
export class Faults {
  readonly lines: string[] = [];

  at(place: string): Complain {
    return (field, problem) => this.lines.push(`${place}: ${`${field} ${problem}`.trim()}.`);
  }

  /** Undefined if a file could not be read. */
  reading<Value>(read: () => Value): Value | undefined {
    const value = attempt(read);
    if (!(value instanceof SpecfloError)) return value;
    this.lines.push(value.message);
    return undefined;
  }

  named<Fields extends { name: Field<string> } & Record<string, Field<unknown>>, Entry>(
    place: string,
    list: readonly unknown[],
    fields: Fields,
    build: (values: Values<Fields>, complain: Complain) => Entry | null,
  ): Declared<Entry> {
    const declared = new Map<string, Entry | null>();
    for (const [index, raw] of list.entries()) {
      const typed = Object.entries(raw ?? {}).find(([key]) => normalizeKey(key) === "name")?.[1];
      const name = fields.name.parse(typed) ?? `#${index + 1}`;
      const complain = this.at(`${place} ${name}`);
      if (declared.has(name)) complain("name", "is used twice");
      const values = readFields(raw, fields, complain);
      declared.set(name, values && build(values, complain));
    }
    return declared;
  }
}

export function lookUp<Entry>(
  declared: Declared<Entry>,
  name: string,
  field: string,
  complain: Complain,
): Entry | null {
  if (!declared.has(name)) complain(field, `names ${name}, which is not declared`);
  return declared.get(name) ?? null;
}

export function soundOnes<Entry>(declared: Declared<Entry>): Map<string, Entry> {
  return new Map([...declared].flatMap(([name, entry]) => (entry === null ? [] : [[name, entry] as const])));
}
