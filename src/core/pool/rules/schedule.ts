import type { SpecfloError } from "../../errors.ts";
import type { Member } from "../config/model.ts";
import { chooseVictims } from "./idleness.ts";
import { type Choice, choicesOf, isAvailable, type Placed, place } from "./placement.ts";
import { refusalOf } from "./refusal.ts";
import { type Slot, slotOf, type Want, type World } from "./world.ts";

/** How often later requests may take what a waiting one could use, before that is kept for it. */
export const MAX_OVERTAKES = 3;

export interface Waiter extends Want {
  readonly id: string;
  /** Only a request that is waiting already may preempt. */
  readonly waiting: boolean;
  readonly overtaken: number;
}

export type Step<Request> = { readonly request: Request } & (
  | { readonly kind: "grant"; readonly placed: readonly Placed[] }
  | { readonly kind: "refuse"; readonly error: SpecfloError }
  | { readonly kind: "preempt"; readonly groups: readonly string[] }
  | { readonly kind: "overtaken" }
);

interface Passed<Request> {
  readonly request: Request;
  readonly usable: readonly Choice[];
  overtaken: number;
}

/** Whether a slot takes from a pool, member or account that a request could use. */
function contends({ usable }: Passed<unknown>, slot: Slot): boolean {
  const shares = ({ name, account }: Member): boolean => name === slot.member || account?.name === slot.account;
  return usable.some(({ seat, members }) => seat.pool.name === slot.pool || members.some(shares));
}

/** What to do about the queue, which is in order of arrival. One that does not fit holds nobody up, at first. */
export function schedule<Request extends Waiter>(queue: readonly Request[], world: World): Step<Request>[] {
  const steps: Step<Request>[] = [];
  const passed: Passed<Request>[] = [];
  /** Granted in this pass, or set aside for a request whose room is being cleared. */
  const promised: Slot[] = [];
  const hopeless = new Set<string>();
  let staying = world.holdings.filter(({ phase }) => phase !== "stopping");

  for (const request of queue) {
    // A later request for the same thing can fare no better.
    const shape = `${request.ceiling} ${request.seats.map(({ pool }) => pool.name)} ${request.barred}`;
    if (hopeless.has(shape)) continue;
    const error = refusalOf(request, world);
    if (error) {
      steps.push({ kind: "refuse", request, error });
      continue;
    }
    const starved = passed.filter(({ overtaken }) => overtaken >= MAX_OVERTAKES);
    const choices = choicesOf(
      request,
      (member, seat) => isAvailable(member, world) && !starved.some((one) => contends(one, slotOf(seat, member))),
    );
    const placed = place(choices, [...world.holdings, ...promised]);
    if (placed) {
      steps.push({ kind: "grant", request, placed });
      promised.push(...placed.map(({ slot }) => slot));
      for (const earlier of passed.filter((one) => placed.some(({ slot }) => contends(one, slot)))) {
        earlier.overtaken++;
        steps.push({ kind: "overtaken", request: earlier.request });
      }
      continue;
    }
    const fits = (taken: readonly Slot[]): boolean => place(choices, taken) !== null;
    const mayPreempt = request.waiting && !fits([...staying, ...promised]);
    const victims = mayPreempt ? chooseVictims(staying, promised, world.now, fits) : null;
    if (victims) {
      steps.push({ kind: "preempt", request, groups: [...new Set(victims.map(({ group }) => group))] });
      staying = staying.filter((holding) => !victims.includes(holding));
    }
    const soon = staying.length < world.holdings.length ? place(choices, [...staying, ...promised]) : null;
    if (soon) promised.push(...soon.map(({ slot }) => slot));
    else hopeless.add(shape);
    // Nothing is kept for a request that waits on an absent console.
    const usable = choicesOf(request, (member) => isAvailable(member, world));
    if (place(usable, [])) passed.push({ request, usable, overtaken: request.overtaken });
  }
  return steps;
}
