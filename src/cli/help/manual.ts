import { cliOf, optionsOf, type SpecfloClass } from "../registry.ts";

/** What a command class says about itself, for its help and for the command reference. */
export interface Manual {
  readonly description: string;
  readonly usage: string;
  readonly details: string;
  readonly options: readonly (readonly [flag: string, description: string])[];
  readonly examples: readonly (readonly [label: string, commandLine: string])[];
}

/** The names of a command's arguments. `rest` says whether any number more may follow. */
export interface Positionals {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  readonly rest: boolean;
}

/** Clipanion gives these out only inside a usage line. */
export function positionalsOf(command: SpecfloClass): Positionals {
  const words =
    cliOf([command])
      .definition(command)
      ?.usage.match(/[<[][^-][^>\]]*[>\]]|\.\.\./g) ?? [];
  const inside = (opener: string): string[] =>
    words.filter((word) => word.startsWith(opener)).map((word) => word.slice(1, -1));
  return { required: inside("<"), optional: inside("["), rest: words.some((word) => word === "...") };
}

export function manualOf(command: SpecfloClass): Manual {
  const cli = cliOf([command]);
  const options = optionsOf(cli, command).filter(({ hidden }) => !hidden);
  const flag = (names: string, arity: number): string => names + " VALUE".repeat(arity);
  const { required, optional, rest } = positionalsOf(command);
  const usage = [
    "specflo",
    ...(command.paths?.[0] ?? []),
    ...required.map((name) => `<${name}>`),
    ...optional.map((name) => `[${name}]`),
    ...(rest ? ["..."] : []),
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
