import { cliOf, optionsOf, type SpecfloClass } from "../registry.ts";
import { type Positional, positionalsOf } from "./positionals.ts";

/** What a command class says about itself, for its help and for the command reference. */
export interface Manual {
  readonly description: string;
  readonly usage: string;
  readonly details: string;
  readonly options: readonly (readonly [flag: string, description: string])[];
  readonly examples: readonly (readonly [label: string, commandLine: string])[];
}

function placeholder({ name, required, rest }: Positional): string {
  const label = rest ? `${name}...` : name;
  return required ? `<${label}>` : `[${label}]`;
}

export function manualOf(command: SpecfloClass): Manual {
  const cli = cliOf([command]);
  const options = optionsOf(cli, command).filter(({ hidden }) => !hidden);
  const flag = (names: string, arity: number): string => names + " VALUE".repeat(arity);
  const usage = [
    "specflo",
    ...(command.paths?.[0] ?? []),
    ...positionalsOf(command).map(placeholder),
    ...options.filter((option) => option.required).map(({ preferredName, arity }) => flag(preferredName, arity)),
    ...(options.some((option) => !option.required) ? ["[options]"] : []),
  ];
  return {
    description: command.usage?.description ?? "",
    usage: usage.join(" "),
    details: (cli.definition(command)?.details ?? "").replace(/ +$/gm, "").trim(),
    options: options.map(({ nameSet, arity, required, description = "" }) => [
      flag(nameSet.join(", "), arity),
      required ? `${description} (required)` : description,
    ]),
    examples: (command.usage?.examples ?? []).map(([label, line]) => [label, line.replaceAll("$0", "specflo")]),
  };
}
