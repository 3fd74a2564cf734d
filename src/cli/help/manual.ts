/** A flag's value or a positional argument, as help shows it: `FILE` for what the user supplies, `a|b` for choices. */
export type Placeholder = string;

export interface Argument {
  readonly placeholder: Placeholder;
  readonly required: boolean;
  /** Whether it takes all the words that are left. */
  readonly rest: boolean;
}

export interface Flag {
  /** The long name comes last. */
  readonly names: readonly string[];
  /** Null for a switch. */
  readonly placeholder: Placeholder | null;
  readonly required: boolean;
  readonly description: string;
}

/** What a command class says about itself, as plain data. */
export interface Manual {
  readonly path: readonly string[];
  /** Null for a command that only programs run. */
  readonly category: string | null;
  readonly description: string;
  readonly details: string;
  readonly arguments: readonly Argument[];
  readonly flags: readonly Flag[];
  readonly examples: readonly (readonly [label: string, commandLine: string])[];
  readonly usageExitCode: number;
}

export function nameOf({ path }: Pick<Manual, "path">): string {
  return path.join(" ");
}

/** The commands whose path goes on after `words`. */
export function below(catalog: readonly Manual[], words: readonly string[]): Manual[] {
  return catalog.filter(({ path }) => path.length > words.length && words.every((word, at) => path[at] === word));
}

export function byCategory(catalog: readonly Manual[]): [string, Manual[]][] {
  return [...Map.groupBy(catalog, ({ category }) => category ?? "")];
}

const flagText = ({ names, placeholder }: Flag): string => names.join(", ") + (placeholder ? ` ${placeholder}` : "");

/** What follows the command's name on its usage line. */
export function synopsisOf(manual: Manual): string {
  return [
    ...manual.arguments.map(({ placeholder, required, rest }) => {
      const label = rest ? `${placeholder}...` : placeholder;
      return required ? label : `[${label}]`;
    }),
    ...manual.flags.filter(({ required }) => required).map(flagText),
    ...(manual.flags.some(({ required }) => !required) ? ["[options]"] : []),
  ].join(" ");
}

export function flagRows({ flags }: Manual): [flag: string, description: string][] {
  return flags.map((flag) => [flagText(flag), flag.required ? `${flag.description} (required)` : flag.description]);
}
