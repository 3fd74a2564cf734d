import { posix, resolve } from "node:path";
import { LEDGER_FILE } from "../ledger/ledger.ts";
import { ARTIFACT_NAMES, type ArtifactName } from "../projects/artifacts.ts";
import { archiveFolder } from "../projects/catalog.ts";
import { PROJECT_FILE } from "../projects/project.ts";
import { INDEX_FILE } from "../projects/project-index.ts";
import { REVIEW_SUBJECTS, type ReviewSubject, roundFile } from "../projects/reviews.ts";
import { CHECKPOINT_FILE } from "../workflow/checkpoint.ts";
import { CONFIG_FILE, fromRoot, type Workspace } from "../workspace/workspace.ts";

/** Files by their path from the root, with LF endings and no BOM. */
export type Tree = ReadonlyMap<string, string>;

export type Role =
  ArtifactName | "project" | "round" | "ledger" | "checkpoint" | "index" | "living" | "contract" | "config";

export interface Place {
  readonly role: Role;
  /** Where its IDs are unique: a project's folder, or else the file itself. */
  readonly scope: string;
}

export interface Layout {
  readonly workspace: Workspace;
  /** The paths, from the root, under which all our files lie. */
  readonly roots: readonly string[];
  /** Null for a file that is not ours. */
  readonly placeOf: (path: string) => Place | null;
  readonly roleOf: (path: string) => Role;
  readonly scopeOf: (path: string) => string;
  readonly archive: string;
}

const PROJECT_ROLES = new Map<string, Role>([
  ...ARTIFACT_NAMES.map((name) => [`${name}.md`, name] as const),
  [PROJECT_FILE, "project"],
  [LEDGER_FILE, "ledger"],
  [CHECKPOINT_FILE, "checkpoint"],
  [INDEX_FILE, "index"],
]);

export function layoutOf(workspace: Workspace): Layout {
  const folder = (setting: string): string => fromRoot(workspace, resolve(workspace.root, setting)) || ".";
  const { projects_dir, specs_dir, contracts_dir } = workspace.config;
  const [projects, specs, contracts] = [folder(projects_dir), folder(specs_dir), folder(contracts_dir)];
  const placeOf = (path: string): Place | null => {
    const [parent, name] = [posix.dirname(path), posix.basename(path)];
    if (path === CONFIG_FILE) return { role: "config", scope: path };
    if (parent === projects && name === INDEX_FILE) return { role: "index", scope: path };
    if (path.startsWith(`${contracts}/`) && /\.ya?ml$/i.test(name)) return { role: "contract", scope: path };
    if (parent === specs) return name.endsWith(".md") ? { role: "living", scope: path } : null;
    const role = roleByName(path);
    return role && role !== "index" && (projects === "." || parent.startsWith(`${projects}/`))
      ? { role, scope: parent }
      : null;
  };
  return {
    workspace,
    roots: [projects, specs, contracts, CONFIG_FILE].filter((path) => !/^\.\.(\/|$)/.test(path)),
    placeOf,
    roleOf: (path) => placeOf(path)?.role ?? "living",
    scopeOf: (path) => placeOf(path)?.scope ?? path,
    archive: folder(archiveFolder(workspace)),
  };
}

/** The role of a file in a project's folder. */
export function roleByName(path: string): Role | null {
  return PROJECT_ROLES.get(posix.basename(path)) ?? (roundOf(path) && "round");
}

export function roundOf(path: string): { of: ReviewSubject; number: number } | null {
  const name = posix.basename(path);
  const number = Number(/-(\d{1,9})\.md$/.exec(name)?.[1]);
  const of = REVIEW_SUBJECTS.find((subject) => roundFile(subject, number) === name);
  return of ? { of, number } : null;
}

/** Whether a file is merged block by block. The others are evidence, or can be made again. */
export const isOutlined = (role: Role): boolean => role !== "ledger" && role !== "checkpoint" && role !== "index";

/** A tree for each scope. */
export function byScope({ scopeOf }: Layout, tree: Tree): Map<string, Tree> {
  const groups = Map.groupBy(tree, ([path]) => scopeOf(path));
  return new Map([...groups].map(([scope, files]) => [scope, new Map(files)]));
}
