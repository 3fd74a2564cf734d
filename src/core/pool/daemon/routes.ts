import type { StrictValidator } from "typanion";
import { MAX_REQUEST_BYTES } from "../../agents/protocol.ts";
import { SpecfloError } from "../../errors.ts";
import { sizesOf } from "../config/load.ts";
import { isAttachment, isLeaseRequest, isRelayed, isTokens } from "../wire.ts";
import { heldBy, relay, release } from "./holders.ts";
import type { LivePool } from "./live-pool.ts";
import { poolStatus } from "./status.ts";
import type { Line } from "./ticket.ts";
import type { Caller } from "./tokens.ts";

export interface Call {
  readonly pool: LivePool;
  readonly caller: Caller;
  readonly body: unknown;
  /** What the route's pattern captured. */
  readonly id: string;
  readonly line: Line;
}

export interface Route {
  readonly pattern: RegExp;
  readonly developersOnly?: boolean;
  readonly maxBytes?: number;
  readonly run: (call: Call) => unknown;
}

function read<Shape>(body: unknown, isShape: StrictValidator<unknown, Shape>): Shape {
  const errors: string[] = [];
  if (isShape(body, { errors })) return body;
  // The rest of each message quotes the value, which may be a token.
  const fields = errors.slice(0, 5).map((error) => error.split(":", 1)[0]);
  throw new SpecfloError("malformed", `The request is malformed at ${fields.join(" ")}`);
}

export const ROUTES: readonly Route[] = [
  { pattern: /^GET \/whoami$/, run: ({ caller: { name, role } }) => ({ name, role }) },
  { pattern: /^GET \/api\/pool\/status$/, run: ({ pool, caller }) => poolStatus(pool, caller) },
  {
    pattern: /^POST \/api\/pool\/leases$/,
    run: ({ pool, caller, body, line }) => pool.request(read(body, isLeaseRequest), caller.name, line),
  },
  {
    pattern: /^POST \/api\/pool\/leases\/held$/,
    run: ({ pool, body }) => heldBy(pool.leases, read(body, isTokens).tokens),
  },
  {
    pattern: /^POST \/api\/pool\/leases\/([^/]+)\/release$/,
    run: ({ pool, caller, body, id }) => release(pool.leases, id, read(body, isTokens).tokens, caller.name),
  },
  {
    pattern: /^POST \/api\/pool\/agent$/,
    maxBytes: MAX_REQUEST_BYTES,
    run: ({ pool, body, line }) => relay(pool.leases, read(body, isRelayed), line),
  },
  {
    pattern: /^POST \/api\/pool\/reload$/,
    developersOnly: true,
    run: ({ pool, caller }) => sizesOf(pool.reload(caller.name)),
  },
  {
    pattern: /^POST \/api\/pool\/console$/,
    developersOnly: true,
    async run({ pool: { consoles, config }, caller, body }) {
      const { slot, agent } = read(body, isAttachment);
      if (agent === undefined) consoles.detach(config, slot, caller.name);
      else await consoles.attach(config, slot, agent, caller.name);
      return { slot, state: consoles.stateOf(slot) };
    },
  },
];
