import { posix } from "node:path";
import { isUnder } from "./scope.ts";

/** For a file that symbolic links lead to, the other paths that it has through them. */
export type Aliases = ReadonlyMap<string, readonly string[]>;

export interface Links {
  /** Every link, and whether it leads to something in the tree. */
  readonly paths: ReadonlyMap<string, boolean>;
  readonly aliases: Aliases;
  /** The same for any path, such as that of a file which has been deleted. */
  readonly aliasesOf: (path: string) => readonly string[];
}

export const NO_LINKS: Links = { paths: new Map(), aliases: new Map(), aliasesOf: () => [] };

/** As many as Linux follows in one path. */
const MAX_HOPS = 40;

/**
 * Follows links by a tree's own listing, never on disk, so none can lead a scan out of the repo or into an ignored
 * file. `targets` holds the text of each link. A link to a folder is followed once on each path, so that a loop ends.
 */
export function resolveLinks(files: readonly string[], targets: ReadonlyMap<string, string>): Links {
  if (targets.size === 0) return NO_LINKS;
  const ends = new Map([...targets.keys()].map((link) => [link, destination(link, targets)]));
  const linksTo = Map.groupBy(ends.keys(), (link) => ends.get(link));
  const paths = new Map([...ends].map(([link, end]) => [link, end !== null && isUnder(link, end)]));
  const routesTo = (file: string): [link: string, alias: string][] => {
    const direct = linksTo.get(file) ?? [];
    const routes = direct.map((link): [string, string] => [link, link]);
    for (const path of [file, ...direct]) {
      for (let slash = path.indexOf("/"); slash !== -1; slash = path.indexOf("/", slash + 1)) {
        const folder = path.slice(0, slash);
        for (const link of linksTo.get(folder) ?? []) {
          if (!isUnder(link, folder)) routes.push([link, link + path.slice(slash)]);
        }
      }
    }
    return routes;
  };
  const aliases = new Map<string, string[]>();
  for (const file of files) {
    for (const [link, alias] of targets.has(file) ? [] : routesTo(file)) {
      paths.set(link, true);
      aliases.getOrInsert(file, []).push(alias);
    }
  }
  return { paths, aliases, aliasesOf: (path) => routesTo(path).map(([, alias]) => alias) };
}

/** Null for a link that leaves the tree or goes round in a circle. */
function destination(link: string, targets: ReadonlyMap<string, string>): string | null {
  const [walked, ahead]: [string[], string[]] = [[], link.split("/")];
  for (let hops = 0, name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === "..") {
      if (walked.pop() === undefined) return null;
    } else if (name !== "" && name !== ".") {
      const target = targets.get([...walked, name].join("/"));
      if (target === undefined) walked.push(name);
      else if (posix.isAbsolute(target) || ++hops > MAX_HOPS) return null;
      else ahead.unshift(...target.split("/"));
    }
  }
  return walked.join("/");
}

/** `paths`, and the files that links among them lead to. */
export function withLinked(paths: readonly string[], { paths: links, aliases }: Links): readonly string[] {
  const named = paths.filter((path) => links.has(path));
  if (named.length === 0) return paths;
  const reached = [...aliases].filter(([, names]) => names.some((name) => named.some((link) => isUnder(name, link))));
  return [...new Set([...paths, ...reached.map(([file]) => file)])];
}
