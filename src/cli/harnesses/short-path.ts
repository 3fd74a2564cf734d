import { sep } from "node:path";
import type { Places } from "../../core/harnesses/places.ts";
import { fromRoot } from "../../core/workspace/workspace.ts";

/** A path as a person would type it: from the repo's root, or else from their home. */
export function shortPath(path: string, { home, project }: Places): string {
  if (project !== home && path.startsWith(project + sep)) return fromRoot({ root: project }, path);
  return path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}
