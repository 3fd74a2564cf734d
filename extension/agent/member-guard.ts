import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  breachOf,
  deniedPhrase,
  type MemberRules,
  REASON_PREFIX,
  RULES_FILE,
} from "../../src/core/pool/member/rules.ts";

// Read once: pi does not start if this throws, and a member that later edits the file changes nothing.
const rules: MemberRules = JSON.parse(readFileSync(join(process.env.PI_CODING_AGENT_DIR ?? "", RULES_FILE), "utf8"));

/** The one extension of a pool member's pi. It holds the member to its egress class and its deny list. */
export default function memberGuard(pi: ExtensionAPI): void {
  const checkModel = (_: unknown, { model }: ExtensionContext): void => {
    const breach = breachOf(rules, model);
    if (breach === null) return;
    // pi logs a handler's error and sends the request all the same.
    writeSync(2, `${REASON_PREFIX}${breach}\n`);
    process.exit(1);
  };
  pi.on("session_start", checkModel);
  pi.on("model_select", checkModel);
  pi.on("before_provider_request", checkModel);

  pi.on("tool_call", ({ toolName, input }) => {
    const phrase = toolName === "bash" && deniedPhrase(rules.deny, String(input.command));
    return phrase ? { block: true, reason: `This member's definition denies "${phrase}".` } : undefined;
  });

  // This 402 passes by itself. Worded as a rate limit, it gets pi's own retries and closes no account.
  pi.on("message_end", ({ message }) => {
    if (message.role !== "assistant" || !/^402\b.*in.flight/is.test(message.errorMessage ?? "")) return;
    return { message: { ...message, errorMessage: "429 rate limit: the account has too many requests in flight." } };
  });
}
