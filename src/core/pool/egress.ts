import { SpecfloError } from "../errors.ts";

/** Where a member's prompts may go, strictest first. */
export const EGRESS_CLASSES = ["local", "no-train", "open"] as const;
export type Egress = (typeof EGRESS_CLASSES)[number];

export const DEFAULT_EGRESS: Egress = "no-train";
/** What OpenRouter is told with each request of a `no-train` member. */
export const NO_TRAIN_ROUTING = { data_collection: "deny", zdr: true } as const;

export function isWithin(egress: Egress, ceiling: Egress): boolean {
  return EGRESS_CLASSES.indexOf(egress) <= EGRESS_CLASSES.indexOf(ceiling);
}

export function stricter(one: Egress, other: Egress): Egress {
  return isWithin(one, other) ? one : other;
}

/** `source` names the flag or key in the error. */
export function parseEgress(value: unknown, source: string): Egress {
  const egress = EGRESS_CLASSES.find((known) => known === String(value).trim().toLowerCase());
  if (!egress) throw new SpecfloError("invalid-input", `${source} must be one of ${EGRESS_CLASSES.join(", ")}.`);
  return egress;
}
