import { expect, test } from "bun:test";
import fc from "fast-check";
import { expiredGroups } from "../../src/core/pool/rules/idleness.ts";
import { choicesOf, place } from "../../src/core/pool/rules/placement.ts";
import { MAX_OVERTAKES, schedule } from "../../src/core/pool/rules/schedule.ts";

const member = (name, capacity = 1, account = null, egress = "local") => ({
  name,
  capacity,
  account,
  egress,
  start: {},
});
const pool = (name, members, size = members.length, preemptAfterMs = null) => ({
  name,
  members,
  size,
  preemptAfterMs,
  definition: { egress: "open" },
});
const want = (id, pools, more = {}) => ({
  id,
  seats: pools.map((one) => ({ pool: one })),
  ceiling: "open",
  waiting: true,
  overtaken: 0,
  ...more,
});
const holding = (group, from, name, lastActivity, more = {}) => ({
  ...{ group, pool: from.name, member: name, account: null, phase: "idle", lastActivity },
  ...{ idleLimitMs: 1000, preemptAfterMs: from.preemptAfterMs, ...more },
});
const world = (holdings, now = 100, reopens = new Map()) => ({ now, holdings, reopens, consoles: new Set() });
const outcome = (queue, state) =>
  schedule(queue, state).map(({ kind, request, groups, placed }) =>
    `${request.id} ${kind} ${groups ?? placed?.map(({ slot }) => slot.member) ?? ""}`.trim(),
  );

/** Counted here afresh, and not with the rules' own tallies. */
function withinLimits(taken) {
  const counts = new Map();
  const fits = (thing, limit) => counts.set(thing, (counts.get(thing) ?? 0) + 1).get(thing) <= limit;
  return taken.every(
    ({ seat, member: one }) =>
      fits(seat.pool, seat.pool.size) &&
      fits(one, one.capacity) &&
      (!one.account || fits(one.account, one.account.cap)),
  );
}

test("a team is placed exactly when some arrangement of it fits", () => {
  const small = fc.integer({ min: 1, max: 2 });
  const members = fc.array(fc.tuple(small, fc.nat(2)), { minLength: 4, maxLength: 4 });
  const seats = fc.array(fc.shuffledSubarray([0, 1, 2, 3], { minLength: 1 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(fc.tuple(small, small), members, seats, (caps, specs, lists) => {
    const accounts = caps.map((cap, index) => ({ name: `a${index}`, cap }));
    const all = specs.map(([capacity, account], index) => member(`m${index}`, capacity, accounts[account]));
    const team = want(
      "t",
      lists.map((list, index) =>
        pool(
          `p${index}`,
          list.map((at) => all[at]),
        ),
      ),
    );
    const possible = ([seat, ...rest], taken) =>
      withinLimits(taken) &&
      (!seat || seat.pool.members.some((one) => possible(rest, [...taken, { seat, member: one }])));
    const placed = place(
      choicesOf(team, () => true),
      [],
    );
    return placed ? placed.length === lists.length && withinLimits(placed) : !possible(team.seats, []);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("preemption takes the fewest and longest idle, never one that works, and nothing if that would not do", () => {
  const p = pool(
    "p",
    ["a", "b", "c", "d"].map((name) => member(name)),
    4,
    10,
  );
  const out = [
    holding("team", p, "a", 0),
    holding("team", p, "b", 0),
    holding("newer", p, "c", 50),
    holding("older", p, "d", 20),
  ];
  const changed = (index, change) => world(out.with(index, { ...out[index], ...change }));
  expect(outcome([want("r", [p])], world(out))).toEqual(["r preempt older"]);
  expect(outcome([want("r", [p]), want("s", [p])], world(out))).toEqual(["r preempt older", "s preempt newer"]);
  expect(outcome([want("r", [p], { waiting: false })], world(out))).toEqual([]);
  expect(outcome([want("r", [p])], changed(3, { phase: "working" }))).toEqual(["r preempt newer"]);
  expect(outcome([want("r", [p])], changed(3, { phase: "stopping" }))).toEqual([]);
  expect(outcome([want("r", [p, p, p])], changed(0, { lastActivity: 95 }))).toEqual([]);
});

test("a request that does not fit holds nobody up until it has been overtaken too often", () => {
  const [p, q] = [pool("p", [member("a"), member("b")]), pool("q", [member("c")])];
  const state = world([holding("x", p, "a", 0)]);
  const queue = (overtaken) => [want("team", [p, p], { overtaken }), want("one", [p]), want("apart", [q])];
  expect(outcome(queue(0), state)).toEqual(["one grant b", "team overtaken", "apart grant c"]);
  expect(outcome(queue(MAX_OVERTAKES), state)).toEqual(["apart grant c"]);
});

test("a team expires by its most active member, and a closed account reopens by time alone", () => {
  const p = pool("p", [member("a", 1, { name: "main", cap: 1 })]);
  const team = [holding("t", p, "a", 0), holding("t", p, "b", 500)];
  expect([1499, 1500].map((now) => expiredGroups(team, now))).toEqual([[], ["t"]]);
  const at = (now) => outcome([want("r", [p])], world([], now, new Map([["main", 200]])));
  expect([at(199), at(200)]).toEqual([["r refuse"], ["r grant a"]]);
});

test("100,000 seeded operations exceed no limit, grant no member twice and starve no team", () => {
  let seed = 7;
  const below = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
  const pick = (list) => list[below(list.length)];
  const accounts = [
    { name: "x", cap: 3 },
    { name: "y", cap: 2 },
  ];
  const [a, b, c, d, e] = [
    member("a"),
    member("b", 2, accounts[0], "no-train"),
    member("c", 2, accounts[0], "open"),
    member("d", 3, accounts[1], "no-train"),
    member("e"),
  ];
  const pools = [pool("p", [a, b, c], 4, 40), pool("q", [c, d, e], 3), pool("r", [a, e], 2, 20)];
  const [p, q, r] = pools;
  const teams = [
    [p, p, p, p],
    [p, q, r],
    [q, q, r, r],
  ];
  const reopens = new Map();
  const seen = { grant: 0, preempt: 0, refuse: 0, overtaken: 0, team: 0, expired: 0 };
  let [holdings, queue, longestWait] = [[], [], 0];
  const end = (group) => {
    for (const one of holdings) if (one.group === group) one.phase = "stopping";
  };
  const ask = (now, shape) =>
    queue.length < 8 &&
    queue.push(want(`r${now}`, shape, { ceiling: pick(["no-train", "open", "open"]), waiting: false, since: now }));
  const operations = [
    ...Array(4).fill((now) => ask(now, [pick(pools)])),
    (now) => below(4) === 0 && ask(now, pick(teams)),
    () => end(pick(holdings)?.group),
    (now) => {
      const one = pick(holdings);
      if (one && one.phase !== "stopping")
        Object.assign(one, { phase: pick(["idle", "idle", "working"]), lastActivity: now });
    },
    ...Array(2).fill(() => {
      holdings = holdings.filter(({ phase }) => phase !== "stopping" || below(2) === 0);
    }),
    (now) => below(500) === 0 && reopens.set(pick(accounts).name, now + 100),
  ];
  const check = (holds, what, now) => {
    if (!holds) throw new Error(`${what} at operation ${now}`);
  };
  for (let now = 0; now < 100_000; now++) {
    pick(operations)(now);
    for (const group of expiredGroups(holdings, now)) {
      seen.expired++;
      end(group);
    }
    for (const { kind, request, placed, groups } of schedule(queue, world(holdings, now, reopens))) {
      seen[kind]++;
      if (kind === "overtaken") request.overtaken++;
      if (kind === "grant" || kind === "refuse") queue = queue.filter((other) => other !== request);
      for (const group of groups ?? []) {
        check(
          holdings.every((one) => one.group !== group || (one.phase === "idle" && one.pool !== "q")),
          "a wrong preemption",
          now,
        );
        end(group);
      }
      if (kind !== "grant") continue;
      check(placed.length === request.seats.length, "half a team", now);
      for (const { seat, member: one, slot } of placed) {
        check(
          !(reopens.get(slot.account) > now) && (one.egress !== "open" || request.ceiling === "open"),
          "a barred member",
          now,
        );
        holdings.push(
          holding(request.id, seat.pool, one.name, now, { ...slot, idleLimitMs: 80, taken: { seat, member: one } }),
        );
      }
      if (placed.length > 1) seen.team++;
    }
    check(withinLimits(holdings.map(({ taken }) => taken)), "a limit exceeded", now);
    for (const request of queue) request.waiting = true;
    longestWait = Math.max(longestWait, now - (queue[0]?.since ?? now));
  }
  expect(longestWait).toBeLessThan(500);
  expect(Object.entries(seen).filter(([, count]) => count < 20)).toEqual([]);
});
