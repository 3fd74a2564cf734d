import { attempt, SpecfloError } from "../../core/errors.ts";
import { enterDirectory, type GlobalOptions, splitGlobalOptions } from "../global-options.ts";
import { below, loadCatalog } from "../help/catalog.ts";
import { GLOBAL_OPTIONS } from "../help/overview.ts";
import { positionalsOf } from "../help/positionals.ts";
import { cliOf, findCommandPath, loadCommand, type OptionInfo, optionsOf } from "../registry.ts";
import { type Candidate, valuesFor } from "./values.ts";

const HELP: Candidate = { word: "--help", about: "Explain this command" };

/** What can follow the words `before`. The caller keeps those that start with `typed`. */
export async function candidatesFor(before: readonly string[], typed: string): Promise<Candidate[]> {
  const awaitsProject = before.at(-1) === "--project";
  const globals = attempt(() => splitGlobalOptions(awaitsProject ? before.slice(0, -1) : before));
  if (globals instanceof SpecfloError) return [];
  const { args } = globals;
  if (awaitsProject && args.length === 0) return values(globals, [], "--project");
  if (args[0] === "help") return subcommands(args.slice(1));

  const path = findCommandPath(args);
  if (!path && typed.startsWith("-")) return args.length > 0 ? [HELP] : [...globalOptions(), HELP];
  if (!path) return subcommands(args);

  const command = await loadCommand(path);
  const options = optionsOf(cliOf([command]), command).filter(({ hidden }) => !hidden);
  const takesValue = (word?: string): OptionInfo | undefined =>
    options.find(({ nameSet, arity }) => arity > 0 && nameSet.includes(word ?? ""));
  const pending = takesValue(before.at(-1));
  if (pending) return values(globals, path, pending.preferredName);
  if (typed.startsWith("-")) {
    return [
      ...options.map(({ preferredName, description = "" }) => ({ word: preferredName, about: description })),
      HELP,
    ];
  }

  const rest = args.slice(path.length);
  const given = rest.filter((word, index) => !word.startsWith("-") && !takesValue(rest[index - 1])).length;
  const positionals = positionalsOf(command);
  const name = (positionals[given] ?? positionals.find((positional) => positional.rest))?.name;
  return [...(await subcommands(args)), ...(name ? values(globals, path, name) : [])];
}

/** A broken repo completes nothing: an error here would land in the middle of the user's command line. */
function values(globals: GlobalOptions, path: readonly string[], name: string): Candidate[] {
  const found = attempt(() => valuesFor(path, name, enterDirectory(globals)));
  return found instanceof SpecfloError ? [] : found;
}

function globalOptions(): Candidate[] {
  return GLOBAL_OPTIONS.map(([names, about]) => ({ word: names.match(/--\w+/)?.[0] ?? "", about }));
}

async function subcommands(group: readonly string[]): Promise<Candidate[]> {
  const byWord = Map.groupBy(below(await loadCatalog(), group), ({ path }) => path[group.length] ?? "");
  return [...byWord].map(([word, commands]) => {
    const own = commands.find(({ path }) => path.length === group.length + 1);
    const children = new Set(commands.map(({ path }) => path[group.length + 1]));
    return { word, about: own?.description ?? [...children].join(", ") };
  });
}
