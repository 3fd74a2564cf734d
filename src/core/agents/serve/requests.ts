import * as t from "typanion";
import { agentError } from "../failures.ts";
import type { Frame } from "../json-lines.ts";
import { MAX_TIMEOUT_MS, type RequestOf, type Verb } from "../protocol.ts";

export type Request = { [Name in Verb]: { readonly type: Name } & RequestOf<Name> }[Verb];

const timeout = t.isOptional(t.cascade(t.isNumber(), t.isInInclusiveRange(0, MAX_TIMEOUT_MS)));
const flag = t.isOptional(t.isBoolean());
const hash = t.cascade(t.isString(), t.matchesRegExp(/^[0-9a-f]{64}$/));
const none = t.isPartial({});

// Fields that a verb does not know, such as credentials, pass unread.
const FIELDS: { readonly [Name in Verb]: t.StrictValidator<unknown, RequestOf<Name>> } = {
  status: none,
  prompt: t.isPartial({
    message: t.isString(),
    delivery: t.isOptional(t.isEnum(["steer", "followUp"] as const)),
    wait: flag,
    timeout_ms: timeout,
  }),
  wait: t.isPartial({ timeout_ms: timeout }),
  last: none,
  reset: none,
  stop: none,
  answer: t.isPartial({ dialog: t.isString(), confirmed: flag, cancelled: flag, value: t.isOptional(t.isString()) }),
  subscribe: none,
  log: t.isPartial({ from: t.isOptional(t.cascade(t.isNumber(), t.isInteger())) }),
  lease_bind: t.isPartial({ token_hash: hash, pool_hash: hash }),
  lease_clear: none,
};

export function parseRequest(frame: Frame): Request {
  const { type } = frame;
  if (typeof type !== "string" || !Object.hasOwn(FIELDS, type)) {
    throw agentError("bad-request", `type must be one of ${Object.keys(FIELDS).join(", ")}.`);
  }
  const errors: string[] = [];
  if (!FIELDS[type as Verb](frame, { errors })) throw agentError("bad-request", errors.join("; "));
  return frame as Request;
}
