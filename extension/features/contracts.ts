import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { ask } from "../pipeline/cli.ts";

const EDITING_TOOLS = ["write", "edit"];

/** Adds any contract violations to the result of an edit. The edit itself always stands. */
export default function contracts(pi: ExtensionAPI): void {
  pi.on("tool_result", async ({ toolName, isError, input, content, structuredContent }) => {
    if (isError || !EDITING_TOOLS.includes(toolName) || typeof input.path !== "string") return undefined;
    // pi's tools expand a leading ~.
    const path = input.path.replace(/^~(?=\/)/, () => process.env.HOME ?? "~");
    const notice = (await ask(pi, "hook", "edited", "--", path))?.trim();
    return notice ? { content: [...content, { type: "text", text: `\n${notice}` }], structuredContent } : undefined;
  });
}
