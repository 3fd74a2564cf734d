import { lstatSync, readlinkSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { MAX_SETTINGS_BYTES } from "../documents/limits.ts";
import { listFolder, readText, tooLarge } from "../workspace/files.ts";
import { git, tryGit } from "../workspace/git.ts";
import { readGitBlobs } from "../workspace/git-objects.ts";
import { type Links, resolveLinks } from "./aliases.ts";
import { isUnder } from "./scope.ts";

/** The files of the working tree, the index or a commit. Paths are from the root. */
export interface Tree {
  readonly root: string;
  files(): readonly string[];
  /** Quicker than filtering `files`. */
  filesIn(folder: string): readonly string[];
  links(): Links;
  has(path: string): boolean;
  text(path: string, limit?: number): string | null;
  /** The content of these files, or null where the scanner reads them from disk itself. */
  blobs(paths: readonly string[]): Map<string, Uint8Array> | null;
}

const LINK_MODE = "120000";

export function splitPaths(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

export function workingTree(root: string): Tree {
  let listing: Listing | undefined;
  let links: Links | undefined;
  const listed = (): Listing => (listing ??= listWorkingFiles(root));
  // A link to a folder is followed once on each path, so that a loop ends.
  const filesIn = (folder: string, follow = true): string[] =>
    listFolder(join(root, folder)).flatMap((entry) => {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      if (entry.isDirectory()) return filesIn(path, follow);
      const linked = follow && entry.isSymbolicLink();
      return linked && statSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()
        ? filesIn(path, false)
        : [path];
    });
  return {
    root,
    files: () => listed().files,
    filesIn,
    links: () => (links ??= resolveLinks(listed().files, linkTargets(root, listed().maybeLinks))),
    has: (path) => lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory() === false,
    text: (path, limit = MAX_SETTINGS_BYTES) => readText(join(root, path), path, limit),
    blobs: () => null,
  };
}

interface Listing {
  readonly files: readonly string[];
  /** Those that git does not know for regular files. Asking the disk about the rest would slow every scan. */
  readonly maybeLinks: readonly string[];
}

function listWorkingFiles(root: string): Listing {
  const listed = tryGit(root, ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"]);
  // Git lists nothing outside a repo, or in a folder that an enclosing repo ignores.
  if (!listed) {
    const files = (require("./walk.ts") as typeof import("./walk.ts")).walkUnignored(root);
    return { files, maybeLinks: files };
  }
  const [files, maybeLinks]: [string[], string[]] = [[], []];
  // Each line is `? PATH`, or `H MODE OBJECT STAGE\tPATH`, once for each side of a conflict.
  for (const line of splitPaths(listed)) {
    const path = line.slice(line[0] === "?" ? 2 : line.indexOf("\t") + 1);
    if (path !== files.at(-1)) files.push(path);
    if (line[0] === "?" || line.startsWith(LINK_MODE, 2)) maybeLinks.push(path);
  }
  return { files, maybeLinks };
}

function linkTargets(root: string, paths: readonly string[]): Map<string, string> {
  const targets = new Map<string, string>();
  for (const path of paths) {
    const link = join(root, path);
    try {
      if (!lstatSync(link).isSymbolicLink()) continue;
      const target = readlinkSync(link);
      targets.set(path, (isAbsolute(target) ? relative(dirname(link), target) : target).replaceAll(sep, "/"));
    } catch {
      // Gone or out of reach, which the scan finds out for itself.
    }
  }
  return targets;
}

export function indexTree(root: string): Tree {
  return gitTree(root, git(root, ["ls-files", "-z", "--stage"]), /^(1[02]0\d+) (\w+) 0\t(.*)$/s);
}

export function commitTree(root: string, commit: string): Tree {
  return gitTree(root, git(root, ["ls-tree", "-r", "-z", commit]), /^(1[02]0\d+) blob (\w+)\t(.*)$/s);
}

/** Modes that start with 100 are regular files. Submodules are left out. */
function gitTree(root: string, listing: string, entry: RegExp): Tree {
  const [objects, linkObjects] = [new Map<string, string>(), new Map<string, string>()];
  for (const line of splitPaths(listing)) {
    const [, mode, object, path] = entry.exec(line) ?? [];
    if (object && path) (mode === LINK_MODE ? linkObjects : objects).set(path, object);
  }
  const files = [...objects.keys(), ...linkObjects.keys()];
  const targets = [...readBlobs(root, linkObjects, [...linkObjects.keys()])];
  const links = resolveLinks(files, new Map(targets.map(([link, target]) => [link, target.toString()])));
  // As on disk, a file can be opened by any of its paths.
  for (const [file, names] of links.aliases) for (const name of names) objects.set(name, objects.get(file) ?? "");
  const blobs = (paths: readonly string[]): Map<string, Uint8Array> => readBlobs(root, objects, paths);
  return {
    root,
    files: () => files,
    filesIn: (folder) => [...objects.keys()].filter((path) => isUnder(path, folder)),
    links: () => links,
    has: (path) => objects.has(path),
    text(path, limit = MAX_SETTINGS_BYTES) {
      const bytes = blobs([path]).get(path);
      if (bytes && bytes.length > limit) throw tooLarge(path, limit);
      return bytes ? Buffer.from(bytes).toString() : null;
    },
    blobs,
  };
}

function readBlobs(root: string, objects: ReadonlyMap<string, string>, paths: readonly string[]): Map<string, Buffer> {
  const blobs = readGitBlobs(
    root,
    paths.flatMap((path) => objects.get(path) ?? []),
  );
  return new Map(
    paths.flatMap((path) => {
      const blob = blobs.get(objects.get(path) ?? "");
      return blob ? [[path, blob] as const] : [];
    }),
  );
}
