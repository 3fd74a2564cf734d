import { attempt, SpecfloError } from "../../core/errors.ts";
import { enterDirectory, type GlobalOptions, splitGlobalOptions } from "../global-options.ts";
import { CATALOG } from "../help/catalog.ts";
import { below, type Flag, nameOf, type Placeholder } from "../help/manual.ts";
import { GLOBAL_OPTIONS } from "../help/overview.ts";
import { findCommandPath } from "../registry.ts";
import type { Candidate } from "./values.ts";

const HELP: Candidate = { word: "--help", about: "Explain this command" };

/** What can follow the words `before`. The caller keeps those that start with `typed`. */
export async function candidatesFor(before: readonly string[], typed: string): Promise<Candidate[]> {
  const awaitsProject = before.at(-1) === "--project";
  const globals = attempt(() => splitGlobalOptions(awaitsProject ? before.slice(0, -1) : before));
  if (globals instanceof SpecfloError) return [];
  const { args } = globals;
  if (awaitsProject && args.length === 0) return values(globals, "PROJECT");
  if (args[0] === "help") return subcommands(args.slice(1));

  const path = findCommandPath(args);
  if (!path && typed.startsWith("-")) return args.length > 0 ? [HELP] : [...globalOptions(), HELP];
  if (!path) return subcommands(args);

  const manual = CATALOG.find((known) => nameOf(known) === nameOf({ path }));
  if (!manual) return [];
  const takenBy = (word = ""): Flag["placeholder"] =>
    manual.flags.find(({ names }) => names.includes(word))?.placeholder ?? null;
  const pending = takenBy(before.at(-1));
  if (pending) return values(globals, pending);
  if (typed.startsWith("-")) {
    return [...manual.flags.map(({ names, description }) => ({ word: names.at(-1) ?? "", about: description })), HELP];
  }

  const rest = args.slice(path.length);
  const given = rest.filter((word, index) => !word.startsWith("-") && !takenBy(rest[index - 1])).length;
  const argument = manual.arguments[given] ?? manual.arguments.find((known) => known.rest);
  return [...subcommands(args), ...(argument ? await values(globals, argument.placeholder) : [])];
}

/** A broken repo completes nothing: an error here would land in the middle of the user's command line. */
async function values(globals: GlobalOptions, placeholder: Placeholder): Promise<Candidate[]> {
  const { valuesFor } = await import("./values.ts");
  const found = attempt(() => valuesFor(placeholder, enterDirectory(globals)));
  return found instanceof SpecfloError ? [] : found;
}

function globalOptions(): Candidate[] {
  return GLOBAL_OPTIONS.map(([names, about]) => ({ word: names.match(/--\w+/)?.[0] ?? "", about }));
}

function subcommands(group: readonly string[]): Candidate[] {
  const byWord = Map.groupBy(below(CATALOG, group), ({ path }) => path[group.length] ?? "");
  return [...byWord].map(([word, commands]) => {
    const own = commands.find(({ path }) => path.length === group.length + 1);
    const children = new Set(commands.map(({ path }) => path[group.length + 1]));
    return { word, about: own?.description ?? [...children].join(", ") };
  });
}
