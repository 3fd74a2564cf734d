import { join } from "node:path";
import { fingerprint } from "../documents/fingerprint.ts";
import { readText } from "../workspace/files.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { userConfigFolder } from "../workspace/user-config.ts";
import type { RunOptions } from "./options.ts";
import { Stop } from "./stop.ts";

/** What was confirmed is kept with the user's own settings, so that a repo cannot bring its own consent. */
export async function confirmModels(
  root: string,
  purpose: string,
  choices: unknown,
  options: Pick<RunOptions, "confirmModels" | "ask">,
): Promise<void> {
  const path = join(userConfigFolder(), "confirmed-models", `${fingerprint(root)}-${purpose}.json`);
  const text = `${JSON.stringify({ root, choices })}\n`;
  if (readText(path) === text) return;
  if (!options.confirmModels && !(await options.ask?.("Go on with these models?"))) {
    throw new Stop("human-gate", "These models are not confirmed yet. If they are right, add --confirm-models.");
  }
  replaceFile(path, text);
}
