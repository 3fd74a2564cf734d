import { basename, isAbsolute } from "node:path";
import { splitWords } from "../../agents/command-line.ts";
import { attempt, SpecfloError } from "../../errors.ts";
import { EGRESS_CLASSES } from "../egress.ts";
import { type Declared, lookUp } from "./faults.ts";
import { type Complain, count, listOf, name, oneOf, optional, text, type Values } from "./fields.ts";
import type { Account, Member, Provider, Start } from "./model.ts";
import { chooseProvider } from "./providers.ts";

export const MEMBER_FIELDS = {
  name,
  kind: optional(oneOf(["started", "console"]), "started"),
  command: optional(text, null),
  cwd: optional(text, null),
  backing: oneOf(["local", "hosted"]),
  model: optional(text, null),
  account: optional(text, null),
  labels: listOf(text),
  capacity: optional(count, 1),
  egress: oneOf(EGRESS_CLASSES),
};

type MemberValues = Values<typeof MEMBER_FIELDS>;

/** Programs that never run pi in the caller's directory. */
const LAUNCHERS = ["ssh", "docker", "podman", "kubectl"];

const RULES: readonly [field: string, problem: string, broken: (member: MemberValues) => unknown][] = [
  ["command", "is missing; give one such as pi", (m) => m.kind === "started" && !m.command],
  ["command", "is not for a console", (m) => m.kind === "console" && m.command],
  ["cwd", "is not for a console", (m) => m.kind === "console" && m.cwd],
  ["cwd", "must be an absolute path", (m) => m.cwd && !isAbsolute(m.cwd)],
  ["capacity", "must be 1 for a console", (m) => m.kind === "console" && m.capacity > 1],
  ["model", "is missing; a local member names its model", (m) => m.backing === "local" && !m.model],
  ["egress", "must be local for a local member", (m) => m.backing === "local" && m.egress !== "local"],
  ["account", "is not for a local member", (m) => m.backing === "local" && m.account],
  ["account", "is missing; a hosted member names its account", (m) => m.backing === "hosted" && !m.account],
  ["egress", "must be no-train or open for a hosted member", (m) => m.backing === "hosted" && m.egress === "local"],
];

export function buildMember(
  values: MemberValues,
  accounts: Declared<Account>,
  providers: readonly Provider[],
  complain: Complain,
): Member | null {
  const broken = RULES.filter(([, , isBroken]) => isBroken(values));
  for (const [field, problem] of broken) complain(field, problem);
  const account = values.account === null ? null : lookUp(accounts, values.account, "account", complain);
  if (broken.length > 0) return null;
  const start = values.kind === "started" ? startOf(values, providers, complain) : null;
  const { name, capacity, egress, labels } = values;
  return values.kind === "started" && !start ? null : { name, capacity, egress, labels, account, start };
}

/** In the command of a member that declares a `cwd`, whatever stands before pi is its launcher. */
function startOf(values: MemberValues, providers: readonly Provider[], complain: Complain): Start | null {
  const fault = (field: string, problem: string): null => {
    complain(field, problem);
    return null;
  };
  const words = attempt(() => splitWords(values.command ?? ""));
  if (words instanceof SpecfloError) return fault("command", "leaves a quote open");
  if (!words[0]) return fault("command", "must start with a program, such as pi");
  const piAt = values.cwd ? words.findLastIndex((word) => basename(word) === "pi") : -1;
  if (LAUNCHERS.includes(basename(words[0]))) {
    if (!values.cwd) return fault("cwd", "is missing; a member behind a launcher declares where it works");
    if (piAt === -1) return fault("command", "must end in pi and its flags, as in: ssh HOST pi");
  }
  const [launcher, pi] = [words.slice(0, Math.max(0, piAt)), words.slice(Math.max(0, piAt))];
  const after = (flag: string): string | undefined => (pi.includes(flag) ? pi[pi.indexOf(flag) + 1] : undefined);
  const [provider, id] = [after("--provider"), after("--model") ?? values.model];
  const model = provider && id && !id.startsWith(`${provider}/`) ? `${provider}/${id}` : id;
  const chosen = chooseProvider(providers, model, values.backing === "hosted");
  if (!chosen) return fault("model", "is not in the models file. Give PROVIDER/ID, and set models_file if need be");
  return { launcher, pi, cwd: values.cwd, ...chosen };
}
