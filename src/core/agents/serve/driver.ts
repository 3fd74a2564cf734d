import type { Delivery, DialogAnswer, Disposition, ReplyOf } from "../protocol.ts";

/** What differs between the transports: how pi is told to do things. */
export interface PiDriver {
  /** Calls `accepted` in step with pi's events, so that it sees the run which the prompt started or joined. */
  prompt(message: string, delivery: Delivery | undefined, accepted: (as: Disposition) => void): Promise<void>;
  reset(): Promise<void>;
  answer(dialog: string, answer: DialogAnswer): void;
  /** Ends the agent or, if it was adopted, lets go of it. */
  stop(): Promise<ReplyOf<"stop">>;
}
