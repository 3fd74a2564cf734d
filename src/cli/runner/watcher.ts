import { encodeLine } from "../../core/agents/json-lines.ts";
import { describeRunStep } from "../../core/ledger/run-step-text.ts";
import type { RunEvent } from "../../core/runner/options.ts";
import type { RunResult } from "../../core/runner/run.ts";
import { columns } from "../columns.ts";
import { isTerminal, print, STDERR, STDOUT, writeRaw } from "../output.ts";
import { LiveBoard } from "./live-board.ts";
import { terminalQuestion } from "./question.ts";

/** How a run is shown: as JSON lines, as plain lines, or as those above a live board. */
export interface Watcher {
  readonly onEvent: (event: RunEvent) => void;
  readonly ask?: (question: string) => Promise<boolean>;
  finish(result: RunResult): void;
}

export function jsonWatcher(): Watcher {
  const emit = (step: string, ids: readonly string[], detail: object): unknown =>
    writeRaw(STDOUT, encodeLine({ at: new Date().toISOString(), event: step, task: ids[0] ?? null, ...detail }));
  return {
    onEvent: ({ step, ids, detail }) => step !== "stop" && emit(step, ids, detail),
    finish({ stop: { reason, message, output, exitCode }, report }) {
      emit("stop", [], { reason, message, output, finished: exitCode === 0, report });
    },
  };
}

function lineOf(event: RunEvent): string {
  if (event.step === "progress" || event.step === "stop") return "";
  if (event.step === "routing") return columns(event.detail.routes.map(({ role, text }) => [role, text]));
  return [...event.ids, event.step === "note" ? event.detail.text : describeRunStep(event)].join("  ");
}

/** `interrupt` is called when a question is cancelled. */
export function textWatcher(interrupt: () => void): Watcher {
  const terminal = isTerminal(STDOUT) && process.env.TERM !== "dumb";
  const board = terminal ? new LiveBoard() : null;
  const confirm = terminalQuestion(interrupt);
  /** Lines that came while a question was open. */
  let held: string[] | null = null;

  async function ask(question: string): Promise<boolean> {
    board?.pause(true);
    held = [];
    const answer = await confirm?.(question);
    print(STDOUT, held.join("\n"));
    held = null;
    board?.pause(false);
    return answer === true;
  }

  return {
    ask: confirm && ask,
    onEvent(event) {
      if (event.step === "progress") board?.update(event.ids[0] ?? "run", event.detail);
      const line = lineOf(event);
      if (line === "") return;
      board?.erase();
      if (held) held.push(line);
      else print(STDOUT, line);
    },
    finish({ stop: { reason, message, output, exitCode }, report }) {
      board?.pause(true);
      print(STDERR, output);
      print(exitCode === 0 ? STDOUT : STDERR, `Stopped (${reason}). ${message}`);
      if (report) print(STDOUT, `Report: ${report}`);
    },
  };
}
