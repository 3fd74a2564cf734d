import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { changeStamp } from "../../src/core/workspace/change-stamp.ts";
import { CONFIG_FILE, findRoot } from "../../src/core/workspace/workspace.ts";
import { askJson, type Status } from "./cli.ts";

/** All of a project that the extension's part of the status is made from. */
const SOURCES = ["project.md", "plan.md", "auto-run.json"];

/** False only where specflo would surely find no root. */
export function mayHaveRoot(cwd: string): boolean {
  return rootFrom(cwd) !== null;
}

/** Undefined for a SPECFLO_DIRECTORY that is not there, which is for specflo to report. */
function rootFrom(cwd: string): string | null | undefined {
  try {
    return findRoot(realpathSync(resolve(cwd, process.env.SPECFLO_DIRECTORY ?? "")));
  } catch {
    return undefined;
  }
}

/** `specflo status`, asked again only once a file behind it has changed, which most turns do not do. */
export function cachedStatus(pi: ExtensionAPI): (cwd: string) => Promise<Status | null> {
  let known: { status: Status; stamp: string } | null = null;
  return async (cwd) => {
    const root = rootFrom(cwd);
    if (root === null) return { initialized: false };
    const stampWith = (dir?: string): string =>
      [join(root ?? "", CONFIG_FILE), ...(dir ? SOURCES.map((name) => join(dir, name)) : [])]
        .map(changeStamp)
        .join("\n");
    // Taken first, so that a change made while specflo reads is seen next time.
    const stamp = stampWith(known?.status.dir);
    if (known?.stamp === stamp) return known.status;
    const status = await askJson<Status>(pi, "status");
    known = status && !status.error ? { status, stamp } : null;
    return status;
  };
}
