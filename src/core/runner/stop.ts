import { FINISHED_REASONS, type RunStopReason } from "../ledger/run-events.ts";

/** Thrown to end a run. The message goes into the ledger; `output` may hold secrets, and is only shown. */
export class Stop extends Error {
  constructor(
    readonly reason: RunStopReason,
    message: string,
    readonly output = "",
  ) {
    super(message);
  }

  get exitCode(): number {
    if (this.reason === "interrupted") return 130;
    return FINISHED_REASONS.some((reason) => reason === this.reason) ? 0 : 1;
  }
}
