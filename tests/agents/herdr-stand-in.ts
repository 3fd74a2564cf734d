// Follows the command line of herdr 0.8.2 as read from its source. Its panes are windows of a private tmux server,
// so what is typed into them really runs. Each call is appended to herdr-calls.jsonl in the home folder.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const args = process.argv.slice(2);
const callsFile = join(process.env.HOME, "herdr-calls.jsonl");
const earlier = existsSync(callsFile) ? readFileSync(callsFile, "utf8").trim().split("\n").map(JSON.parse) : [];
appendFileSync(callsFile, `${JSON.stringify(args)}\n`);

const flag = (name, words = args) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);
const made = (noun) => earlier.filter(([first, second]) => first === noun && second === "create");
const workspaces = made("workspace").map((call, i) => ({ workspace_id: `w${i + 1}`, label: flag("--label", call) }));
const answer = (result) => console.log(JSON.stringify({ id: "cli", result }));
const session = (id) => id.replace(/:[tp]/, "-");

function fail(code) {
  console.error(JSON.stringify({ id: "cli", error: { code, message: code.replaceAll("_", " ") } }));
  process.exit(1);
}

function tmux(...words) {
  const env = { HOME: process.env.HOME, PATH: "/usr/bin:/bin", TMUX_TMPDIR: process.env.TMUX_TMPDIR, LANG: "C.UTF-8" };
  if (!Bun.spawnSync([Bun.which("tmux"), "-L", "herdr", ...words], { env }).success) fail("pane_not_found");
}

const COMMANDS = {
  "workspace list": () => answer({ workspaces }),
  "workspace create": () => answer({ workspace: { workspace_id: `w${workspaces.length + 1}` } }),
  "tab create"() {
    const workspace = flag("--workspace");
    if (!workspaces.some(({ workspace_id }) => workspace_id === workspace)) fail("workspace_not_found");
    const [tab_id, pane_id] = ["t", "p"].map((kind) => `${workspace}:${kind}${made("tab").length + 1}`);
    tmux("new-session", "-d", "-s", session(pane_id), "-e", `HERDR_PANE_ID=${pane_id}`, "sh");
    answer({ tab: { tab_id }, root_pane: { pane_id } });
  },
  "tab close"() {
    tmux("kill-session", "-t", session(args[2]));
    answer({ type: "ok" });
  },
  "pane run": () => tmux("send-keys", "-t", session(args[2]), "-l", `${args.slice(3).join(" ")}\r`),
  "pane send-keys": () => tmux("send-keys", "-t", session(args[2]), ...args.slice(3)),
  "pane report-agent": () => ["idle", "working", "blocked", "unknown"].includes(flag("--state")) || process.exit(2),
  "pane release-agent": () => {},
};

if (existsSync(join(process.env.HOME, "herdr-is-down"))) fail("server_not_running");
(COMMANDS[`${args[0]} ${args[1]}`] ?? (() => process.exit(2)))();
