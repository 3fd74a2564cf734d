import type { AgentSummary, Part, TranscriptLine } from "./model.ts";
import type { PartPatch } from "./patch.ts";

/** Embedded in the page. An exported page holds its parts, and a served one gets them over its socket. */
export interface Boot {
  readonly watch: boolean;
  readonly control: boolean;
  readonly exported: { readonly at: string; readonly parts: Readonly<Record<string, Part>> } | null;
}

export type ServerMessage =
  /** `keys` lists every part that there is, and `changed` holds those that the page has not seen. */
  | { readonly type: "parts"; readonly keys: readonly string[]; readonly changed: Readonly<Record<string, PartPatch>> }
  | { readonly type: "agents"; readonly agents: readonly AgentSummary[] }
  | {
      readonly type: "transcript";
      readonly name: string;
      /** These lines replace the earlier ones. */
      readonly fresh: boolean;
      readonly lines: readonly TranscriptLine[];
    }
  /** More of the answer that is being written. */
  | { readonly type: "delta"; readonly name: string; readonly text: string }
  | { readonly type: "outcome"; readonly ok: boolean; readonly text: string };

export type PageMessage =
  | { readonly type: "follow"; readonly name: string | null }
  | {
      readonly type: "prompt";
      readonly name: string;
      readonly message: string;
      readonly delivery: "steer" | "followUp";
    };

export const SOCKET_PATH = "socket";
export const TRANSCRIPT_LINES = 500;
