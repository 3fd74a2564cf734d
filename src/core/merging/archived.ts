import type { Layout, Tree } from "./layout.ts";
import type { Versions } from "./lineages.ts";

export function followArchivedProjects(_layout: Layout, trees: Versions<Tree>): Versions<Tree> {
  return trees;
}
