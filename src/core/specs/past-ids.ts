import { join } from "node:path";
import { numberOf } from "../documents/ids.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { eventsOf } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import { archiveFolder } from "../projects/catalog.ts";
import { livingLinks } from "../projects/living-links.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import { listFolder } from "../workspace/files.ts";
import { tryGit } from "../workspace/git.ts";
import { fromRoot, projectsFolder, type Workspace } from "../workspace/workspace.ts";
import { areaOfId } from "./area-name.ts";
import { specsFolder } from "./presence.ts";

const DELETIONS = ["--diff-filter=D", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "-p"];
const FILE = /^diff --git .*[/ ]([^/ ]+)\.md"?$/i;
const HIGHEST = /^-highest_id:\s*["']?(\d{1,9})/;

/** The highest number that each area is known to have given, for one whose file is gone. */
export function pastHighest(workspace: Workspace): Map<string, number> {
  const highest = deletedHighest(workspace);
  for (const id of idsInProjects(workspace)) {
    const [area, number] = [areaOfId(id), numberOf(id)];
    if (area !== null && number > (highest.get(area) ?? 0)) highest.set(area, number);
  }
  return highest;
}

/** Those that an archive recorded, or that a project modifies or removes. They need no history. */
function idsInProjects(workspace: Workspace): string[] {
  return [projectsFolder(workspace), archiveFolder(workspace)].flatMap((folder) =>
    listFolder(folder).flatMap(({ name }) => {
      const dir = join(folder, name);
      const links = attempt(() => livingLinks(new ProjectFiles(workspace, name, dir)));
      const targets = links instanceof SpecfloError ? [] : links.flatMap(({ target }) => target ?? []);
      const events = folder === archiveFolder(workspace) ? readLedger(dir, /"living":/g) : [];
      return [...targets, ...eventsOf(events, "phase").flatMap(({ living = [] }) => living)];
    }),
  );
}

/** From the files that git has seen deleted, in a commit or since the last. */
function deletedHighest(workspace: Workspace): Map<string, number> {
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
