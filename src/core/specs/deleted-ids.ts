import { tryGit } from "../workspace/git.ts";
import { fromRoot, type Workspace } from "../workspace/workspace.ts";
import { specsFolder } from "./presence.ts";

const DELETIONS = ["--diff-filter=D", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "-p"];
const FILE = /^diff --git .*[/ ]([^/ ]+)\.md"?$/i;
const HIGHEST = /^-highest_id:\s*["']?(\d{1,9})/;

/** The highest number of each area whose file git has seen deleted, in a commit or since the last. */
export function deletedHighest(workspace: Workspace): Map<string, number> {
  const paths = ["--", `:(literal)${fromRoot(workspace, specsFolder(workspace)) || "."}`];
  const patches = [
    tryGit(workspace.root, ["log", "--format=", "--no-show-signature", "--full-history", ...DELETIONS, ...paths]),
    tryGit(workspace.root, ["diff-index", ...DELETIONS, "HEAD", ...paths]),
  ];
  const highest = new Map<string, number>();
  let area = "";
  for (const line of patches.join("\n").split("\n")) {
    area = FILE.exec(line)?.[1]?.toLowerCase() ?? area;
    const heading = line.toLowerCase().startsWith(`-### ${area}-`) ? line.slice(`-### ${area}-`.length) : "";
    const number = Number.parseInt(HIGHEST.exec(line)?.[1] ?? heading.slice(0, 9), 10);
    if (number > (highest.get(area) ?? 0)) highest.set(area, number);
  }
  return highest;
}
