import type { Launch } from "../../agents/launch.ts";
import { bundled } from "../../bundle.macro.ts" with { type: "macro" };
import { SpecfloError } from "../../errors.ts";
import type { Definition, Member, Start } from "../config/model.ts";
import { modelsOf } from "../config/providers.ts";
import { NO_TRAIN_ROUTING } from "../egress.ts";
import { type MemberRules, RULES_FILE } from "./rules.ts";
import { FOLDER, memberScript } from "./script.ts";

const GUARD_SOURCE: string = bundled("extension/agent/member-guard.ts", "node");

export interface Assignment {
  readonly lease: string;
  readonly member: Member;
  readonly start: Start;
  readonly definition: Definition;
  readonly cwd: string;
  readonly witness: string | null;
}

type Settings = Readonly<Record<string, unknown>>;

/** What a shell or a launcher may need of the daemon's environment. The script drops the launcher's part before pi. */
const FOR_SHELL = /^(PATH|HOME|LANG|LANGUAGE|LC_\w+|TERM|COLORTERM|TZ|TMPDIR)$/;
const FOR_LAUNCHER = /^(USER|LOGNAME|SSH_AUTH_SOCK|KUBECONFIG|(XDG|DOCKER|CONTAINER|KUBERNETES|AWS|CLOUDSDK)_\w+)$/;

/** A fresh pi with a config folder of its own, so that no stored key, extension or setting of the user's gets in. */
export function memberLaunch({ lease, member, start, definition, cwd, witness }: Assignment, root: string): Launch {
  const { launcher, provider, model } = start;
  const { account, egress } = member;
  if (account && !process.env[account.keyEnv]) {
    throw new SpecfloError("no-key", `the daemon's environment has no ${account.keyEnv}, the key of ${account.name}`);
  }
  const names = [...definition.variables, ...(account ? [account.keyEnv] : [])];
  const rules: MemberRules = { egress, provider: provider.name, deny: definition.deny };
  const preamble = memberScript({
    ...{ lease, cwd, witness },
    files: [
      { path: "prompt.md", content: definition.prompt },
      { path: "guard.js", content: GUARD_SOURCE },
      { path: RULES_FILE, content: JSON.stringify(rules) },
      { path: "models.json", content: JSON.stringify({ providers: { [provider.name]: settingsFor(member, start) } }) },
      ...definition.skillFiles,
    ],
    variables: {
      ...Object.fromEntries(names.map((name) => [name, process.env[name]])),
      PI_CODING_AGENT_DIR: FOLDER,
      SPECFLO_AGENT_SERVE: "0",
    },
    argv: [
      ...start.pi,
      ...(start.pi.includes("--mode") ? [] : ["--mode", "rpc"]),
      ...(model && !start.pi.includes("--model") ? ["--provider", provider.name, "--model", model] : []),
      ...(definition.tools.length > 0 ? ["--tools", definition.tools.join(",")] : ["--no-tools"]),
      ...(definition.projectContext ? [] : ["--no-context-files"]),
      ...(definition.skillFiles.length > 0 ? ["--skill", `${FOLDER}/skills`] : []),
      ...["--no-skills", "--no-session", "--extension", `${FOLDER}/guard.js`],
      ...["--append-system-prompt", `${FOLDER}/prompt.md`],
    ],
  });
  const wanted = (name: string): boolean => FOR_SHELL.test(name) || (launcher.length > 0 && FOR_LAUNCHER.test(name));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => wanted(name)));
  // One plain word means the same to a launcher that joins its arguments for a shell, as ssh does, and one that does not.
  return { argv: [...launcher, "/bin/sh"], cwd: root, env, preamble, workingDirectory: cwd };
}

/** The flags go in the model's settings because pi's request hook never sees a compaction. */
function settingsFor({ account, egress }: Member, { provider }: Start): Settings {
  const settings = { ...provider.settings, ...(account && { apiKey: `\${${account.keyEnv}}` }) };
  if (egress !== "no-train") return settings;
  const flagged = (entry: Settings): Settings => {
    const compat = { ...(entry.compat as { openRouterRouting?: object }) };
    return { ...entry, compat: { ...compat, openRouterRouting: { ...compat.openRouterRouting, ...NO_TRAIN_ROUTING } } };
  };
  const models = modelsOf(provider).map(flagged);
  return { ...flagged(settings), ...(models.length > 0 && { models }) };
}
