import { Option } from "clipanion";
import { summarizeIds } from "../../core/documents/ids.ts";
import { type EntryInput, TEXT_RULE } from "../../core/projects/entry-input.ts";
import type { EntryKind } from "../../core/projects/entry-kinds.ts";
import { ProjectCommand } from "./project-command.ts";

/** A command whose flags are the fields of one kind of entry. */
export abstract class EntryCommand extends ProjectCommand {
  private readonly flags: readonly string[];

  constructor(
    protected readonly kind: EntryKind,
    without: readonly string[] = [],
  ) {
    super();
    const rules = [TEXT_RULE, ...kind.fields].filter(({ flag }) => !without.includes(flag));
    this.flags = rules.map(({ flag }) => flag);
    // Every flag collects all its values, so that a repeated one is kept or refused, and never silently dropped.
    for (const { flag, about } of rules) Reflect.set(this, flag, Option.Array(`--${flag}`, { description: about }));
  }

  /** The flags that were given. */
  protected input(): EntryInput {
    return Object.fromEntries(this.flags.map((flag) => [flag, Reflect.get(this, flag)]).filter(([, value]) => value));
  }
}

export function affectedLine(subject: string, affected: readonly string[]): string[] {
  return affected.length > 0 ? [`Resting on ${subject}, and worth another look: ${summarizeIds(affected, 20)}`] : [];
}
