import { Command } from "clipanion";
import { cliOf, loadAllCommands, optionsOf, type SpecfloClass } from "../registry.ts";
import { type Argument, type Flag, type Manual, nameOf } from "./manual.ts";
import { placeholderOf } from "./placeholders.ts";

/** In the order in which a user meets them. */
export const CATEGORIES = [
  "Set up",
  "Projects",
  "Write the artifacts",
  "Work the plan",
  "Prove",
  "Contracts",
  "Living specs",
  "Unattended",
  "Agents",
  "Harnesses",
];

/** Every command's manual, by category and then by name. It loads every class, so only the build and tests call it. */
export async function readManuals(): Promise<Manual[]> {
  const rank = ({ category }: Manual): number => CATEGORIES.indexOf(category ?? "") + 1 || CATEGORIES.length + 1;
  const manuals = (await loadAllCommands()).map(manualOf);
  return manuals.sort((a, b) => rank(a) - rank(b) || (nameOf(a) < nameOf(b) ? -1 : 1));
}

function manualOf(command: SpecfloClass): Manual {
  const { usage, usageExitCode } = command;
  const [path = []] = command.paths ?? [];
  const cli = cliOf([command]);
  const flags = optionsOf(cli, command)
    .filter(({ hidden }) => !hidden)
    .map(({ nameSet: names, arity, required, description = "" }): Flag => {
      const name = names.at(-1) ?? "";
      const placeholder = arity === 0 ? null : placeholderOf(path, name);
      if (placeholder === undefined) throw new Error(`Name the value of ${path.join(" ")} ${name} in placeholders.ts.`);
      return { names, placeholder, required, description };
    });
  return {
    path,
    category: usage ? (usage.category ?? "Other") : null,
    description: usage?.description ?? "",
    details: (cli.definition(command)?.details ?? "").replace(/ +$/gm, "").trim(),
    arguments: argumentsOf(command, path),
    // Every command has --json, so its own flags come first.
    flags: flags.sort((a, b) => Number(a.names.includes("--json")) - Number(b.names.includes("--json"))),
    examples: (usage?.examples ?? []).map(([label, line]) => [label, line.replaceAll("$0", "specflo")]),
    usageExitCode,
  };
}

interface Declared {
  readonly name: string;
  readonly required?: boolean | number;
}

/** Clipanion's usage line drops the name of a rest argument, so each field is asked to declare itself again. */
function argumentsOf(command: SpecfloClass, path: readonly string[]): Argument[] {
  const found: Argument[] = [];
  const adder =
    (rest: boolean) =>
    ({ name, required = !rest }: Declared): void => {
      found.push({ placeholder: placeholderOf(path, name) ?? name.toUpperCase(), required: Boolean(required), rest });
    };
  const builder = { addPositional: adder(false), addRest: adder(true), addProxy: adder(true), addOption: () => {} };
  for (const [key, field] of Object.entries(new command())) {
    if (field?.[Command.isOption]) field.definition(builder, key);
  }
  return found;
}
