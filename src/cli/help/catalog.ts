import { loadAllCommands, type SpecfloClass } from "../registry.ts";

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

/** A command that users are told about. */
export interface Listed {
  readonly path: readonly string[];
  readonly category: string;
  readonly description: string;
  readonly command: SpecfloClass;
}

/** Every visible command, by category and then by name. */
export async function loadCatalog(): Promise<Listed[]> {
  const listed = (await loadAllCommands()).flatMap((command) => {
    if (!command.usage) return [];
    const { category = "Other", description = "" } = command.usage;
    return [{ path: command.paths?.[0] ?? [], category, description, command }];
  });
  const rank = ({ category }: Listed): number => CATEGORIES.indexOf(category) + 1 || CATEGORIES.length + 1;
  return listed.sort((a, b) => rank(a) - rank(b) || (nameOf(a) < nameOf(b) ? -1 : 1));
}

export function nameOf({ path }: Listed): string {
  return path.join(" ");
}

/** The commands whose path goes on after `words`. */
export function below(catalog: readonly Listed[], words: readonly string[]): Listed[] {
  return catalog.filter(({ path }) => path.length > words.length && words.every((word, at) => path[at] === word));
}

export function byCategory(catalog: readonly Listed[]): [string, Listed[]][] {
  return [...Map.groupBy(catalog, ({ category }) => category)];
}
