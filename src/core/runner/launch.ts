import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SpecfloError } from "../errors.ts";
import { DRIVERS, type DrivenName, type HarnessChoice, modelArgs, programOf } from "../harnesses/drivers/table.ts";
import type { Role } from "../harnesses/roles/names.ts";
import { resolvePrompt, skillNames } from "../harnesses/roles/resolve.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { harnessRoute, isAvailable } from "./routing.ts";
import { readRouting } from "./routing-config.ts";

export interface Launch {
  readonly choice: HarnessChoice;
  /** The config had a hand in the choice. */
  readonly configured: boolean;
  readonly argv: readonly string[];
}

/** `words` is a skill and a file, or either alone. */
export function planLaunch(
  workspace: Workspace | null,
  role: Role,
  words: readonly string[],
  named?: DrivenName,
): Launch {
  const root = workspace?.root ?? null;
  const [first = ""] = words;
  const fileAlone = words.length === 1 && !skillNames(root, role).includes(first.toLowerCase()) && existsSync(first);
  const [skill, file] = fileAlone ? [undefined, first] : words;
  const { text } = resolvePrompt(root, role, skill);
  if (file !== undefined && !existsSync(file)) throw new SpecfloError("not-found", `There is no file ${file}.`);

  const config = readRouting(workspace);
  const route = harnessRoute(config, role, named);
  const choice = route.find(isAvailable);
  if (!choice) {
    const programs = route.map(({ harness }) => programOf(harness)).join(" or ");
    const advice = `Install it, pass --harness, or paste \`specflo prompt ${role}\` into any other agent.`;
    throw new SpecfloError("missing-harness", `${programs} is not on the PATH. ${advice}`);
  }
  // Our own words come first, so that no harness takes a user's text for a flag, a file or a slash command.
  const opening = [
    "Take on this role for the session.",
    text,
    file !== undefined && `Work from the file ${JSON.stringify(resolve(file))}. Read it first.`,
  ];
  // opencode takes an effort only when it runs headless.
  const flags = modelArgs(choice.harness === "opencode" ? { ...choice, effort: null } : choice);
  const { openingFlag } = DRIVERS[choice.harness];
  const argv = [programOf(choice.harness), ...flags, openingFlag, opening.filter(Boolean).join("\n\n")];
  return { choice, configured: config.size > 0, argv };
}

/** Hands the terminal to the harness, with its own permission prompts, until it ends. */
export function launch({ argv }: Launch, role: Role, project: string | null): Promise<number> {
  // Ctrl-C reaches the harness too, which decides what it means.
  process.on("SIGINT", () => undefined);
  // This process has moved to SPECFLO_DIRECTORY already, and a relative one would not be found a second time.
  const here = { PWD: process.cwd(), SPECFLO_DIRECTORY: process.env.SPECFLO_DIRECTORY && process.cwd() };
  const env = { ...process.env, ...here, SPECFLO_ROLE: role, ...(project ? { SPECFLO_PROJECT: project } : {}) };
  const child = Bun.spawn([...argv], { env, stdio: ["inherit", "inherit", "inherit"] });
  process.on("SIGTERM", () => child.kill());
  return child.exited;
}
