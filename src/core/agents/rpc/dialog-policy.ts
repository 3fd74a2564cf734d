import { asText } from "../frame-values.ts";
import type { Frame } from "../json-lines.ts";
import type { DialogAnswer } from "../protocol.ts";

const USE_JUDGEMENT =
  "No person is here to answer. Use your own judgement, and do not take this reply as approval of anything.";
const AGREES = /^(yes|ok|allow|approve|continue|proceed)$/;

type Approves = (text: string) => boolean;

const POLICIES: Readonly<Record<string, (dialog: Frame, approves: Approves) => DialogAnswer>> = {
  confirm: ({ title, message }, approves) => ({
    confirmed: [asText(title), asText(message), `${asText(title)} ${asText(message)}`].some(approves),
  }),
  select({ title, options }, approves) {
    const chosen = (Array.isArray(options) ? options.map(asText) : []).find(
      (option) => approves(asText(title)) && AGREES.test(plain(option)),
    );
    return chosen === undefined ? { cancelled: true } : { value: chosen };
  },
  input: () => ({ value: USE_JUDGEMENT }),
  editor: () => ({ value: USE_JUDGEMENT }),
};

/** The answer to one of pi's UI requests, or null for one that takes none, such as a notice. */
export function answerDialog(dialog: Frame, autoConfirm: readonly string[]): DialogAnswer | null {
  const method = asText(dialog.method);
  const approves: Approves = (text) => plain(text) !== "" && autoConfirm.some((pattern) => matches(pattern, text));
  return Object.hasOwn(POLICIES, method) ? (POLICIES[method]?.(dialog, approves) ?? null) : null;
}

/** The whole text must match, or `npm test` would also approve `npm test && git push`. */
function matches(pattern: string, text: string): boolean {
  const parts = plain(pattern).split("*").map(RegExp.escape);
  return new RegExp(`^${parts.join(".*")}$`).test(plain(text));
}

/** Spaces fold and line breaks do not: a second line may be a second command, so `*` never crosses one. */
function plain(text: string): string {
  const lines = text.toLowerCase().split(/[\r\n]+/);
  const folded = lines.map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
  return folded.join("\n").replace(/\?$/, "");
}
