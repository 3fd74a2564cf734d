import * as t from "typanion";
import { isAgentName } from "../agents/paths.ts";
import { EGRESS_CLASSES } from "./egress.ts";

// The daemon answers in JSON lines: any number of `{event}` and blank lines, then `{result}` or `{detail, code}`.

export const MAX_WAIT_SECONDS = 86_400;
export const MAX_LABEL_LENGTH = 80;
export const MAX_BODY_BYTES = 256 * 1024;
/** A held response gets a blank line this often, so that each end can tell when the other has gone. */
export const HEARTBEAT_MS = 2000;

const text = t.isString();
const optionalText = t.isOptional(text);
const agentName = t.cascade(text, t.makeValidator<string>({ test: (name): name is string => isAgentName(name) }));
const printable = (max: number): t.StrictValidator<unknown, string> =>
  t.cascade(text, t.hasMaxLength(max), t.matchesRegExp(/^[^\p{Cc}\p{Zl}\p{Zp}]*$/u));
const absolutePath = t.cascade(text, t.hasMaxLength(4096), t.matchesRegExp(/^\/[^\0]*$/));

export const isLabel = printable(MAX_LABEL_LENGTH);

export const isLeaseRequest = t.isPartial({
  pool: t.isOptional(printable(200)),
  team: t.isOptional(printable(200)),
  /** From `--cwd`. It beats the directory that a member declares, which beats `caller_cwd`. */
  cwd: t.isOptional(absolutePath),
  caller_cwd: absolutePath,
  witness: t.isOptional(absolutePath),
  idle_limit: t.isOptional(t.cascade(t.isNumber(), t.isAtLeast(0.001))),
  label: isLabel,
  wait: t.cascade(t.isNumber(), t.isInInclusiveRange(0, MAX_WAIT_SECONDS)),
  egress: t.isEnum(EGRESS_CLASSES),
});
export type LeaseRequest = t.InferType<typeof isLeaseRequest>;

export const isTokens = t.isPartial({ tokens: t.isArray(text) });
export const isRelayed = t.isPartial({ agent: agentName, token: text, frame: t.isRecord(t.isUnknown()) });
export const isAttachment = t.isPartial({ slot: printable(200), agent: t.isOptional(agentName) });

export const isGrant = t.isPartial({
  team_lease: t.isNullable(text),
  members: t.isArray(
    t.isPartial({
      role: t.isNullable(text),
      agent: agentName,
      pool: text,
      lease: text,
      token: t.cascade(text, t.matchesRegExp(/^\w+$/)),
    }),
  ),
});
export type Grant = t.InferType<typeof isGrant>;

export const isWaiting = t.isPartial({ full: text, place: t.isNumber() });
export type Waiting = t.InferType<typeof isWaiting>;

export const isReleased = t.isPartial({ state: text, cause: text, stopped: t.isBoolean() });
export type Released = t.InferType<typeof isReleased>;

export const isHeld = t.isArray(
  t.isPartial({
    ...{ lease: text, agent: text, pool: text, state: text, acquired: text, last_activity: text },
    ...{ idle_limit: t.isNumber(), team_lease: t.isNullable(text) },
  }),
);
export type HeldView = t.InferType<typeof isHeld>;

const tally = { name: text, lease_count: t.isNumber() };
const asker = { holder: optionalText, label: optionalText };
export const isPoolStatus = t.isPartial({
  pools: t.isArray(t.isPartial({ ...tally, size: t.isNumber(), members: t.isArray(text) })),
  members: t.isArray(t.isPartial({ ...tally, capacity: t.isNumber(), egress: text, state: text })),
  accounts: t.isArray(t.isPartial({ ...tally, cap: t.isNumber(), closed_until: t.isNullable(text) })),
  leases: t.isArray(
    t.isPartial({ ...asker, lease: optionalText, agent: text, pool: text, activity: text, last_activity: text }),
  ),
  queue: t.isArray(t.isPartial({ ...asker, place: t.isNumber(), pool: optionalText, team: optionalText, since: text })),
});
export type PoolStatus = t.InferType<typeof isPoolStatus>;

export const isSlotState = t.isPartial({ slot: text, state: text });
export const isReloaded = t.isPartial({ pools: t.isNumber(), members: t.isNumber(), teams: t.isNumber() });
