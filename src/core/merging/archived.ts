import { posix } from "node:path";
import { PROJECT_FILE } from "../projects/project.ts";
import type { Layout, Tree } from "./layout.ts";
import { eachVersion, SIDES, type Versions } from "./sides.ts";

/** Git carries one side's changes into the folder where the other has archived the project, so its versions go too. */
export function followArchivedProjects({ archive }: Layout, trees: Versions<Tree>): Versions<Tree> {
  const projects = eachVersion(
    (version) =>
      new Set([...trees[version].keys()].filter((path) => posix.basename(path) === PROJECT_FILE).map(posix.dirname)),
  );
  const moved = new Map<string, string>();
  for (const side of SIDES) {
    const archived = [...projects[side].difference(projects.base)].filter(
      (folder) => posix.dirname(folder) === archive,
    );
    for (const gone of projects.base.difference(projects[side])) {
      const dated = new RegExp(`/\\d{4}-\\d\\d-\\d\\d-${RegExp.escape(posix.basename(gone))}(?:-\\d+)?$`);
      const folder = archived.find((candidate) => dated.test(candidate));
      if (folder) moved.set(gone, folder);
    }
  }
  if (moved.size === 0) return trees;
  const place = (path: string): string =>
    posix.join(moved.get(posix.dirname(path)) ?? posix.dirname(path), posix.basename(path));
  return eachVersion((version) => new Map([...trees[version]].map(([path, text]) => [place(path), text])));
}
