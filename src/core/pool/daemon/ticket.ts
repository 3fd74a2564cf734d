import { SpecfloError } from "../../errors.ts";
import { formatDuration } from "../../workspace/duration.ts";
import type { PoolConfig, Seat } from "../config/model.ts";
import type { Waiter } from "../rules/schedule.ts";
import type { Grant, LeaseRequest } from "../wire.ts";

/** Whoever is on the line for an answer. */
export interface Line {
  /** Aborts if the caller leaves, or is found to have been revoked. */
  readonly gone: AbortSignal;
  /** Looks the caller's token up afresh, and aborts `gone` if it has been revoked. */
  recheck(): void;
  emit(event: object): void;
}

/** A request for a lease, from its arrival to its answer. */
export interface Ticket extends Waiter {
  readonly asked: LeaseRequest;
  readonly holder: string;
  readonly arrived: number;
  readonly line: Line;
  readonly answer: PromiseWithResolvers<Grant>;
  readonly barred: string[];
  seats: readonly Seat[];
  waiting: boolean;
  overtaken: number;
}

/** The seats that a request asks for, if the configuration has them and allows its idle limit. */
export function seatsOf({ pools, teams }: PoolConfig, asked: LeaseRequest): readonly Seat[] {
  if ((asked.pool === undefined) === (asked.team === undefined)) {
    throw new SpecfloError("invalid-input", "Name a pool or a team, and not both.");
  }
  const pool = pools.get(asked.pool ?? "");
  const seats = pool ? [{ role: null, pool }] : teams.get(asked.team ?? "");
  if (!seats) {
    const [kind, known] = asked.team === undefined ? ["pool", pools] : ["team", teams];
    const names = [...known.keys()].join(", ") || "none";
    throw new SpecfloError("not-found", `There is no ${kind} ${asked.pool ?? asked.team}. The daemon has: ${names}.`);
  }
  const longest = Math.min(...seats.map((seat) => seat.pool.idleMaxMs));
  if (idleLimitOf(seats, asked) > longest) {
    throw new SpecfloError("limit", `--idle-limit is over the pool's idle_max of ${formatDuration(longest)}.`);
  }
  return seats;
}

export function idleLimitOf(seats: readonly Seat[], { idle_limit }: LeaseRequest): number {
  return idle_limit ? idle_limit * 1000 : Math.min(...seats.map(({ pool }) => pool.idleDefaultMs));
}
