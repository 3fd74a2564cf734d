import type { AgentSummary, Part, ProjectView, PromiseGroup, TranscriptLine } from "../model.ts";
import { patched } from "../patch.ts";
import { type Boot, type ServerMessage, TRANSCRIPT_LINES } from "../protocol.ts";

export const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

interface Store {
  /** Null for a part that is still being read. */
  parts: Map<string, Part | null>;
  connected: boolean;
  agents: readonly AgentSummary[];
  /** `draft` is the answer that is being written. */
  transcript: { name: string; lines: readonly TranscriptLine[]; draft: string };
  outcome: { readonly ok: boolean; readonly text: string } | null;
}

export const store: Store = {
  parts: new Map(Object.entries(boot.exported?.parts ?? {})),
  connected: false,
  agents: [],
  transcript: { name: "", lines: [], draft: "" },
  outcome: null,
};

export function apply(message: ServerMessage): void {
  const { transcript } = store;
  if (message.type === "parts") {
    store.parts = new Map(message.keys.map((key) => [key, store.parts.get(key) ?? null]));
    for (const [key, patch] of Object.entries(message.changed))
      store.parts.set(key, patched(store.parts.get(key) ?? null, patch));
  } else if (message.type === "agents") {
    store.agents = message.agents;
  } else if (message.type === "outcome") {
    store.outcome = message;
  } else if (message.type === "delta") {
    if (message.name === transcript.name) transcript.draft += message.text;
  } else if (message.fresh || message.name === transcript.name) {
    const lines = [...(message.fresh ? [] : transcript.lines), ...message.lines].slice(-TRANSCRIPT_LINES);
    store.transcript = { name: message.name, lines, draft: "" };
  }
}

export function repo(): { readonly name: string; readonly active: string | null } {
  const part = store.parts.get("repo");
  return part?.kind === "repo" ? part : { name: "specflo", active: null };
}

const STATUS_ORDER = ["active", "shelved", "complete", "archived"];

/** The active project first, and finished ones last. */
export function projects(): ProjectView[] {
  const { active } = repo();
  const rank = ({ slug, status }: ProjectView): number => (slug === active ? -1 : STATUS_ORDER.indexOf(status));
  const all = [...store.parts.values()].flatMap((part) => (part?.kind === "project" ? [part.project] : []));
  return all.sort((a, b) => rank(a) - rank(b));
}

export function groupsOf(kind: "specs" | "contracts"): readonly PromiseGroup[] {
  const part = store.parts.get(kind);
  return part?.kind === kind ? part.groups : [];
}

export function errorOf(key: string): string | null {
  const part = store.parts.get(key);
  return part?.kind === "error" ? part.message : null;
}
