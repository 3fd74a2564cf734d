import type { Config } from "../../workspace/config-keys.ts";

export type Autonomy = Config["autonomy"];

export interface Permission {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** All that a builder needs of a shell, since `specflo verify` runs its checks. */
const SAFE_COMMANDS = ["specflo", "git status", "git diff", "git log", "git show"];
const OUTBOUND_COMMANDS = ["git push", "gh pr"];

const claudeRules = (commands: readonly string[]): string => commands.map((words) => `Bash(${words}:*)`).join(",");
const claudeShell = (allowed: string): Permission => ({
  args: [
    ...["--permission-mode", "acceptEdits"],
    ...["--allowedTools", allowed],
    ...["--disallowedTools", claudeRules(OUTBOUND_COMMANDS)],
  ],
});

/** In opencode the last rule that matches wins. */
function opencodeShell(usual: string, exceptions: readonly string[], otherwise: string): Permission {
  const bash = { "*": usual, ...Object.fromEntries(exceptions.map((words) => [`${words} *`, otherwise])) };
  const rules = { edit: "allow", bash, webfetch: usual, websearch: usual, external_directory: "deny" };
  return { args: [], env: { OPENCODE_PERMISSION: JSON.stringify(rules) } };
}

/** What each harness is allowed at each level. Only the `yolo` column may hold a flag that skips all permissions. */
export const PERMISSIONS = {
  pi: {
    safe: { args: [] },
    autonomous: { args: [] },
    yolo: { args: ["--approve"] },
  },
  "claude-code": {
    safe: claudeShell(claudeRules(SAFE_COMMANDS)),
    autonomous: claudeShell("Bash,WebFetch,WebSearch"),
    yolo: { args: ["--dangerously-skip-permissions"] },
  },
  codex: {
    safe: { args: ["-s", "workspace-write"] },
    autonomous: { args: ["-s", "workspace-write", "-c", "sandbox_workspace_write.network_access=true"] },
    yolo: { args: ["--dangerously-bypass-approvals-and-sandbox"] },
  },
  opencode: {
    safe: opencodeShell("deny", SAFE_COMMANDS, "allow"),
    autonomous: opencodeShell("allow", OUTBOUND_COMMANDS, "deny"),
    yolo: { args: ["--auto"] },
  },
} satisfies Record<string, Record<Autonomy, Permission>>;
