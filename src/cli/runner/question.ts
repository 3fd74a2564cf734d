import { isTerminal, printable, STDIN, STDOUT } from "../output.ts";

/** A way to ask for yes or no, if there is a terminal. Ctrl-C answers no, and calls `onCancel`. */
export function terminalQuestion(onCancel?: () => void): ((question: string) => Promise<boolean>) | undefined {
  if (!isTerminal(STDIN) || !isTerminal(STDOUT)) return undefined;
  return async (question) => {
    const answer = await (await import("@clack/prompts")).confirm({ message: printable(question) });
    if (typeof answer === "symbol") onCancel?.();
    return answer === true;
  };
}
