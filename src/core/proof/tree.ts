import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { MAX_ARTIFACT_BYTES } from "../documents/limits.ts";
import { askGit } from "../workspace/git.ts";
import { ownFolders, type Workspace } from "../workspace/workspace.ts";

/** What a check ran against. Either is null where git cannot tell, as outside a repo. */
export interface Snapshot {
  readonly commit: string | null;
  /** A hash of the content of every file that git does not ignore, less specflo's own. Committing leaves it the same. */
  readonly tree: string | null;
}

/** Takes what git's index already knows of unchanged files, and reads only the changed ones. It writes nothing. */
export async function snapshotTree(workspace: Workspace, cwd: string): Promise<Snapshot> {
  const paths = ["--", ".", ...ownFolders(workspace).map((folder) => `:(exclude,literal)${folder}`)];
  const [modified, listed, commit] = await Promise.all([
    askGit(cwd, ["diff-files", "-z", "--name-only", "--relative", "--ignore-submodules=none", ...paths]),
    askGit(cwd, ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard", ...paths]),
    askGit(cwd, ["rev-parse", "--verify", "--quiet", "HEAD"]),
  ]);
  if (listed === null || modified === null) return { commit: commit || null, tree: null };

  // A sum does not depend on order, so changed files need no sorting in among the rest.
  let sum = 0n;
  const changed = new Set(modified.split("\0").slice(0, -1));
  // Each record is `? PATH` for a file that git does not track, or `TAG MODE BLOB STAGE<tab>PATH`.
  for (let at = 0, end = listed.indexOf("\0"); end !== -1; at = end + 1, end = listed.indexOf("\0", at)) {
    if (listed[at] === "?") {
      changed.add(listed.slice(at + "? ".length, end));
      continue;
    }
    const tab = listed.indexOf("\t", at);
    const path = listed.slice(tab + 1, end);
    if (!changed.has(path)) sum += Bun.hash.xxHash64(listed.slice(at + "H 100644 ".length, tab - " 0".length) + path);
  }
  const algorithm = (commit?.length ?? 0) > 50 ? "sha256" : "sha1";
  for (const path of changed) {
    const full = join(cwd, path);
    // Git names a submodule or a nested clone, and none of the files in it.
    const isRepo = existsSync(`${full}/.git`) && !lstatSync(full).isSymbolicLink();
    const blob = isRepo ? (await snapshotTree(workspace, full)).tree : blobId(full, algorithm);
    if (blob) sum += Bun.hash.xxHash64(blob + path);
  }
  return { commit: commit || null, tree: BigInt.asUintN(64, sum).toString(16).padStart(16, "0") };
}

/** The ID that git would give a file's content, or null if it is gone. A huge or unreadable file goes by size and date. */
function blobId(path: string, algorithm: "sha1" | "sha256"): string | null {
  let stats: ReturnType<typeof lstatSync>;
  try {
    stats = lstatSync(path);
    if (stats.isDirectory()) return null;
    if (stats.isSymbolicLink() || (stats.isFile() && stats.size <= MAX_ARTIFACT_BYTES)) {
      const content = stats.isFile() ? readFileSync(path) : Buffer.from(readlinkSync(path));
      return new Bun.CryptoHasher(algorithm).update(`blob ${content.length}\0`).update(content).digest("hex");
    }
  } catch {
    // Gone or unreadable, which `stats` tells apart.
  }
  return stats ? `${stats.size}:${stats.mtimeMs}` : null;
}
