import { statSync } from "node:fs";
import { basename } from "node:path";
import { decodeLine, lineSplitter } from "../../core/agents/json-lines.ts";
import { boundHash } from "../../core/agents/lease-files.ts";
import { connectAgent, listAgents, tryConnect } from "../../core/agents/local.ts";
import { agentPaths } from "../../core/agents/paths.ts";
import type { AgentEvent } from "../../core/agents/protocol.ts";
import { describeEvent } from "../../core/agents/transcript.ts";
import { SpecfloError } from "../../core/errors.ts";
import type { AgentSummary, TranscriptLine } from "../model.ts";
import { type PageMessage, type ServerMessage, TRANSCRIPT_LINES } from "../protocol.ts";

const HISTORY_BYTES = 4 * 1024 * 1024;

export async function agentSummaries(): Promise<AgentSummary[]> {
  return (await listAgents()).map(({ name, state, alive, transport, status }) => {
    const facts = [
      status?.cwd && `in ${basename(String(status.cwd))}`,
      transport,
      status?.tokens?.total && `${status.tokens.total.toLocaleString("en")} tokens`,
      status?.cost && `$${Number(status.cost).toFixed(2)}`,
      status?.context_percent && `${Math.round(status.context_percent)}% of context`,
    ];
    return { name, state, alive, facts: facts.filter((fact): fact is string => Boolean(fact)) };
  });
}

/** Sends the end of an agent's log and then each new event, with no gap, until `signal` aborts. */
export async function followAgent(
  name: string,
  send: (message: ServerMessage) => void,
  signal: AbortSignal,
): Promise<void> {
  const paths = agentPaths(name);
  // Reading as the holder would renew the lease, and the log may hold earlier holders' work.
  if (boundHash(paths) !== null) {
    throw new SpecfloError(
      "leased",
      `${name} is under a lease. Its holder reads it with \`specflo agent log ${name}\`.`,
    );
  }
  const client = await tryConnect(paths);
  if (signal.aborted) return client?.close();
  signal.addEventListener("abort", () => client?.close());

  const forward = (event: AgentEvent): void => {
    const update = event.assistantMessageEvent as { type?: string; delta?: string } | undefined;
    if (update?.type === "text_delta") send({ type: "delta", name, text: String(update.delta) });
    const lines = linesOf(event);
    if (lines.length > 0) send({ type: "transcript", name, fresh: false, lines });
  };
  let early: AgentEvent[] | null = [];
  const subscription = await client?.subscribe((event) => (early ? early.push(event) : forward(event)));
  const end = subscription?.log_offset ?? statSync(paths.events, { throwIfNoEntry: false })?.size ?? 0;
  const lines = end > 0 ? await history(paths.events, end) : [];
  if (signal.aborted) return;
  send({ type: "transcript", name, fresh: true, lines });
  for (const event of early) forward(event);
  early = null;
}

/** An idle agent starts on the message whatever its delivery. */
export async function promptAgent(request: Extract<PageMessage, { type: "prompt" }>): Promise<string> {
  const client = await connectAgent(agentPaths(request.name));
  try {
    const { disposition } = await client.prompt({ message: request.message, delivery: request.delivery, wait: false });
    return disposition;
  } finally {
    client.close();
  }
}

/** The lines of the log that lie below the offset `end`. */
async function history(path: string, end: number): Promise<TranscriptLine[]> {
  const lines: TranscriptLine[] = [];
  const keep = (line: string): unknown => lines.push(...linesOf(decodeLine(line) as AgentEvent | null));
  const feed = lineSplitter(keep, () => {});
  const from = Math.max(0, end - HISTORY_BYTES);
  // A line that `from` cuts into is no JSON object, and so is passed over.
  feed(await Bun.file(path).slice(from, end).bytes());
  return lines.slice(-TRANSCRIPT_LINES);
}

/** Takes apart the entry that `agent log --readable` prints. */
function linesOf(event: AgentEvent | null): TranscriptLine[] {
  const entry = event && describeEvent(event);
  const [, speaker = "host", text] = /^\S* (?:(\w+): )?(.*)$/s.exec(entry ?? "") ?? [];
  return text === undefined ? [] : [{ at: String(event?.ts), speaker, text: text.replace(/\n {9}/g, "\n") }];
}
