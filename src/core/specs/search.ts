import { pathsOverlap } from "../projects/claims.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { LivingRequirement } from "./area.ts";
import { activeIn, readAreas } from "./store.ts";

export interface Query {
  /** Each must occur, in any case, in the ID, title, acceptance, scenarios, checks or files. */
  readonly words: readonly string[];
  /** Paths, folders or globs from the root, of which one must meet the requirement's files. */
  readonly paths: readonly string[];
}

export interface Found {
  readonly matches: readonly LivingRequirement[];
  readonly broken: readonly string[];
}

const MAX_HINTED_PATHS = 20;

const fixedStart = (path: string): string => path.slice(0, path.search(/[*?{]/) >>> 0).toLowerCase();

/**
 * Matches in any text that lists a pattern which may meet one of the paths: the path's own start, a folder above it, or
 * a part of it before a wildcard. Null if no text can be ruled out.
 */
export function pathHint(paths: readonly string[]): RegExp | null {
  const starts = paths.map(fixedStart);
  if (paths.length === 0 || paths.length > MAX_HINTED_PATHS || starts.some((start) => !/^[\w./-]{1,200}$/.test(start)))
    return null;
  const nested = (start: string): string =>
    [...start].reduceRight(
      (rest, char) =>
        char === "/" ? `(?:[/\\\\]+${rest}|[/\\\\]*(?![\\w./\\\\-]))` : `(?:[*?{]|${RegExp.escape(char)}${rest})`,
      "",
    );
  return new RegExp(`(?:[^\\w/-]|\\./)(?:${starts.map(nested).join("|")})|<!-- json`, "i");
}

/** Requirements share patterns, so each is judged once. Two that part before any wildcard are ruled out at a glance. */
export function overlapTest(paths: readonly string[]): (pattern: string) => boolean {
  const starts = paths.map(fixedStart);
  const answers = new Map<string, boolean>();
  return (pattern) =>
    answers.getOrInsertComputed(pattern, () => {
      const own = fixedStart(pattern);
      return paths.some((path, index) => {
        const start = starts[index] ?? "";
        return pattern === path || ((start.startsWith(own) || own.startsWith(start)) && pathsOverlap(pattern, path));
      });
    });
}

export function searchLiving(workspace: Workspace, { words, paths }: Query): Found {
  const patterns = words.map((word) => new RegExp(RegExp.escape(word), "iu"));
  // Quotes and backslashes may be stored escaped, so only plain words can rule a file out unparsed.
  const plain = patterns.filter((_, index) => /^[\p{L}\p{N}]+$/u.test(words[index] ?? ""));
  const hints = [...plain, pathHint(paths) ?? /^/];
  const mayMatch = (text: string): boolean => hints.every((hint) => hint.test(text));
  const { areas, broken } = readAreas(workspace, mayMatch);
  const overlaps = overlapTest(paths);
  const says = ({ id, text, acceptance, scenarios, checks, files }: LivingRequirement): boolean => {
    const all = [id, text, acceptance, ...scenarios, ...checks, ...files].join("\n");
    return patterns.every((pattern) => pattern.test(all));
  };
  const matches = areas.flatMap((area) =>
    activeIn(area)
      .filter(({ entry }) => mayMatch(area.document.text.slice(entry.start, entry.end)))
      .filter((item) => (paths.length === 0 || item.files.some(overlaps)) && (words.length === 0 || says(item))),
  );
  return { matches, broken: broken.map(({ message }) => message) };
}
