import { groupsOf, type Holding, type Slot } from "./world.ts";

/** The groups whose every member has been idle for its limit. */
export function expiredGroups(holdings: readonly Holding[], now: number): string[] {
  const expired = ({ phase, lastActivity, idleLimitMs }: Holding): boolean =>
    phase === "idle" && now - lastActivity >= idleLimitMs;
  return groupsOf(holdings).flatMap(([group, members]) => (members.every(expired) ? group : []));
}

/**
 * The leases to end so that `fits` holds, or null if all that may be ended would not do. A team goes whole, the longest
 * idle go first, and none goes that could be spared. `kept` are slots that cannot be had either way.
 */
export function chooseVictims(
  holdings: readonly Holding[],
  kept: readonly Slot[],
  now: number,
  fits: (taken: readonly Slot[]) => boolean,
): Holding[] | null {
  const preemptible = ({ phase, lastActivity, preemptAfterMs }: Holding): boolean =>
    phase === "idle" && preemptAfterMs !== null && now - lastActivity > preemptAfterMs;
  const lastActive = (group: Holding[]): number => Math.max(...group.map(({ lastActivity }) => lastActivity));
  const groups = groupsOf(holdings).flatMap(([, members]) => (members.every(preemptible) ? [members] : []));
  groups.sort((a, b) => a.length - b.length || lastActive(a) - lastActive(b));
  const enough = (victims: Holding[]): boolean => fits([...kept, ...holdings.filter((one) => !victims.includes(one))]);

  let victims = groups.flat();
  if (victims.length === 0 || !enough(victims)) return null;
  for (const group of groups.toReversed()) {
    const fewer = victims.filter((one) => !group.includes(one));
    if (enough(fewer)) victims = fewer;
  }
  return groups.find((group) => group.length < victims.length && enough(group)) ?? victims;
}
