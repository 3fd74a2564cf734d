import type { SpecfloError } from "../../errors.ts";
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
  /** Every pool, member and account that it could use. */
  readonly claims: ReadonlySet<string>;
  overtaken: number;
}

const partsOf = ({ pool, member, account }: Slot): string[] => [
  `pool ${pool}`,
  `member ${member}`,
  ...(account ? [`account ${account}`] : []),
];
const claimsOf = (choices: readonly Choice[]): Set<string> =>
  new Set(choices.flatMap(({ seat, members }) => members.flatMap((member) => partsOf(slotOf(seat, member)))));

/** What to do about the queue, which is in order of arrival. One that does not fit holds nobody up, at first. */
export function schedule<Request extends Waiter>(queue: readonly Request[], world: World): Step<Request>[] {
  const steps: Step<Request>[] = [];
  const passed: Passed<Request>[] = [];
  /** Granted in this pass, or set aside for a request whose room is being cleared. */
  const promised: Slot[] = [];
  const hopeless = new Set<string>();
  let staying = world.holdings.filter(({ phase }) => phase !== "stopping");
  const contends = ({ claims }: Passed<Request>, slot: Slot): boolean => partsOf(slot).some((part) => claims.has(part));

  for (const request of queue) {
    // A later request for the same thing can fare no better.
    const shape = `${request.ceiling} ${request.seats.map(({ pool }) => pool.name)}`;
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
    const soon = place(choices, [...staying, ...promised]);
    if (soon) promised.push(...soon.map(({ slot }) => slot));
    else hopeless.add(shape);
    // Nothing is kept for a request that waits on an absent console.
    const usable = choicesOf(request, (member) => isAvailable(member, world));
    if (place(usable, [])) passed.push({ request, claims: claimsOf(usable), overtaken: request.overtaken });
  }
  return steps;
}
