import { lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_SETTINGS_BYTES } from "../documents/limits.ts";
import { listFolder, readText, tooLarge } from "../workspace/files.ts";
import { git, tryGit } from "../workspace/git.ts";
import { readGitBlobs } from "../workspace/git-objects.ts";
import { isUnder } from "./scope.ts";

/** The files of the working tree, the index or a commit. Paths are from the root. */
export interface Tree {
  readonly root: string;
  files(): readonly string[];
  /** Quicker than filtering `files`. */
  filesIn(folder: string): readonly string[];
  has(path: string): boolean;
  text(path: string, limit?: number): string | null;
  /** The content of these files, or null where the scanner reads them from disk itself. */
  blobs(paths: readonly string[]): Map<string, Uint8Array> | null;
}

export function splitPaths(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

export function workingTree(root: string): Tree {
  let files: readonly string[] | undefined;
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
    files: () => (files ??= listWorkingFiles(root)),
    filesIn,
    has: (path) => lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory() === false,
    text: (path, limit = MAX_SETTINGS_BYTES) => readText(join(root, path), path, limit),
    blobs: () => null,
  };
}

function listWorkingFiles(root: string): string[] {
  const listed = tryGit(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate"]);
  // Git lists nothing outside a repo, or in a folder that an enclosing repo ignores.
  return listed ? splitPaths(listed) : (require("./walk.ts") as typeof import("./walk.ts")).walkUnignored(root);
}

export function indexTree(root: string): Tree {
  return gitTree(root, git(root, ["ls-files", "-z", "--stage"]), /^100\d+ (\w+) 0\t(.*)$/s);
}

export function commitTree(root: string, commit: string): Tree {
  return gitTree(root, git(root, ["ls-tree", "-r", "-z", commit]), /^100\d+ blob (\w+)\t(.*)$/s);
}

/** Modes that start with 100 are regular files: no link and no submodule. */
function gitTree(root: string, listing: string, entry: RegExp): Tree {
  const objects = new Map<string, string>();
  for (const line of splitPaths(listing)) {
    const [, object, path] = entry.exec(line) ?? [];
    if (object && path) objects.set(path, object);
  }
  const files = [...objects.keys()];
  const blobs = (paths: readonly string[]): Map<string, Uint8Array> => readBlobs(root, objects, paths);
  return {
    root,
    files: () => files,
    filesIn: (folder) => files.filter((path) => isUnder(path, folder)),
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
