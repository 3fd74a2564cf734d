import { join } from "node:path";
import { folderFromEnv, type Places, type Scope } from "./places.ts";

export interface Harness {
  readonly name: string;
  readonly title: string;
  readonly program: string;
  /** Where it keeps the user's settings. */
  readonly userFolder: (home: string) => string;
  /** Its folder in a repo. */
  readonly projectFolder?: string;
  /** Other folders in the home that show it is in use. */
  readonly traces?: readonly string[];
  /** Every folder that it reads skills from, the one that specflo prefers first. */
  readonly userSkills: (home: string, userFolder: string) => readonly string[];
  /** The same in a repo, as the folders that hold a `skills` folder. */
  readonly projectSkills: readonly string[];
  /** It reads the first of these that exists. */
  readonly memoryFiles: readonly string[];
  /** The file in its folder that takes command hooks in Claude Code's format. */
  readonly hooks?: { readonly file: string; readonly readsBom: boolean; readonly consent?: string };
}

const skillsIn = (...folders: string[]): string[] => folders.map((folder) => join(folder, "skills"));
const skillsUnder = (home: string, ...names: string[]): string[] => skillsIn(...names.map((name) => join(home, name)));
const movable = (variable: string, fallback: string) => (home: string) =>
  folderFromEnv(variable, home) ?? join(home, fallback);

/** Those with the least choice of skill folder come first, so that the later ones can share a folder with them. */
export const HARNESSES: readonly Harness[] = [
  {
    name: "claude-code",
    title: "Claude Code",
    program: "claude",
    userFolder: movable("CLAUDE_CONFIG_DIR", ".claude"),
    projectFolder: ".claude",
    userSkills: (_home, own) => skillsIn(own),
    projectSkills: [".claude"],
    memoryFiles: ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"],
    hooks: { file: "settings.json", readsBom: true },
  },
  {
    name: "codex",
    title: "Codex",
    program: "codex",
    userFolder: movable("CODEX_HOME", ".codex"),
    projectFolder: ".codex",
    userSkills: (home, own) => skillsIn(join(home, ".agents"), own),
    projectSkills: [".agents", ".codex"],
    memoryFiles: ["AGENTS.md"],
    hooks: {
      file: "hooks.json",
      readsBom: false,
      consent: "Codex skips a hook until you approve it: trust this project in Codex, then run /hooks there.",
    },
  },
  {
    name: "gemini",
    title: "Gemini CLI",
    program: "gemini",
    userFolder: (home) => join(folderFromEnv("GEMINI_CLI_HOME", home) ?? home, ".gemini"),
    projectFolder: ".gemini",
    userSkills: (_home, own) => skillsIn(join(own, "../.agents"), own),
    projectSkills: [".agents", ".gemini"],
    memoryFiles: ["GEMINI.md"],
  },
  {
    name: "pi",
    title: "pi",
    program: "pi",
    userFolder: movable("PI_CODING_AGENT_DIR", ".pi/agent"),
    projectFolder: ".pi",
    traces: [".pi"],
    userSkills: (home, own) => skillsIn(own, join(home, ".agents")),
    projectSkills: [".pi", ".agents"],
    memoryFiles: ["AGENTS.md", "CLAUDE.md"],
  },
  {
    name: "hermes",
    title: "Hermes",
    program: "hermes",
    userFolder: movable("HERMES_HOME", ".hermes"),
    userSkills: (_home, own) => skillsIn(own),
    projectSkills: [],
    memoryFiles: [".hermes.md", "AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".cursorrules"],
  },
  {
    name: "copilot",
    title: "Copilot CLI",
    program: "copilot",
    userFolder: movable("COPILOT_HOME", ".copilot"),
    userSkills: (home, own) => [...skillsIn(own), ...skillsUnder(home, ".agents", ".claude")],
    projectSkills: [".agents", ".github", ".claude"],
    memoryFiles: ["AGENTS.md"],
  },
  {
    name: "cursor",
    title: "Cursor",
    program: "cursor-agent",
    userFolder: (home) => join(home, ".cursor"),
    projectFolder: ".cursor",
    userSkills: (home) => skillsUnder(home, ".agents", ".cursor", ".claude", ".codex"),
    projectSkills: [".agents", ".cursor", ".claude", ".codex"],
    memoryFiles: ["AGENTS.md"],
  },
  {
    name: "opencode",
    title: "opencode",
    program: "opencode",
    userFolder: (home) => join(movable("XDG_CONFIG_HOME", ".config")(home), "opencode"),
    projectFolder: ".opencode",
    traces: [".opencode"],
    userSkills: (home, own) => [...skillsIn(own), ...skillsUnder(home, ".opencode", ".claude", ".agents")],
    projectSkills: [".opencode", ".claude", ".agents"],
    memoryFiles: ["AGENTS.md", "CLAUDE.md"],
  },
];

export function skillFolders(harness: Harness, scope: Scope, { home, project }: Places): readonly string[] {
  return scope === "user"
    ? harness.userSkills(home, harness.userFolder(home))
    : skillsUnder(project, ...harness.projectSkills);
}

/** The harness's own folder, which holds its hooks or extensions. */
export function ownFolder(harness: Harness, scope: Scope, { home, project }: Places): string {
  return scope === "user" ? harness.userFolder(home) : join(project, harness.projectFolder ?? "");
}
