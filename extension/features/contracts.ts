import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { CONFIG_KEYS } from "../../src/core/workspace/config-keys.ts";
import { CONFIG_FILE } from "../../src/core/workspace/workspace.ts";
import { ask } from "../pipeline/cli.ts";

const EDITING_TOOLS = ["write", "edit"];

/** Spares a repo with no contracts a process for each edit. In any doubt, specflo is asked. */
function mayBeUnderContracts(file: string): boolean {
  try {
    for (let folder = dirname(realpathSync(file)); ; folder = dirname(folder)) {
      if (existsSync(join(folder, CONFIG_KEYS.contracts_dir.fallback))) return true;
      const config = join(folder, CONFIG_FILE);
      if (existsSync(config)) return /^(?![ \t]*#).*contracts.dir|\0/im.test(readFileSync(config, "utf8"));
      if (dirname(folder) === folder) return false;
    }
  } catch {
    return true;
  }
}

/** Adds any contract violations to the result of an edit. The edit itself always stands. */
export default function contracts(pi: ExtensionAPI): void {
  pi.on("tool_result", async ({ toolName, isError, input, content, structuredContent }, ctx) => {
    if (isError || !EDITING_TOOLS.includes(toolName) || typeof input.path !== "string") return undefined;
    // pi's tools expand a leading ~.
    const path = input.path.replace(/^~(?=\/)/, () => process.env.HOME ?? "~");
    if (!mayBeUnderContracts(resolve(ctx.cwd, path))) return undefined;
    const notice = (await ask(pi, "hook", "edited", "--", path))?.trim();
    return notice ? { content: [...content, { type: "text", text: `\n${notice}` }], structuredContent } : undefined;
  });
}
