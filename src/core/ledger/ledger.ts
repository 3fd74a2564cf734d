import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatId, numberOf } from "../documents/ids.ts";
import { type Edit, ensureLine } from "../workspace/writer.ts";
import { isEvent } from "./event-shapes.ts";
import { type EventBody, type EventOf, eventsOf, type LedgerEvent } from "./events.ts";

export const LEDGER_FILE = "ledger.jsonl";
/** Every renumbering's line holds this. */
export const RENUMBER_MARK = '"renumber"';

/** The edits that append events to a project's ledger. A first event also tells git to merge ledgers by union. */
export function appendEvents(projectDir: string, bodies: readonly EventBody[]): Edit[] {
  if (bodies.length === 0) return [];
  const path = join(projectDir, LEDGER_FILE);
  return [...unionRule(path), { kind: "append", path, text: eventLines(bodies) }];
}

export function unionRule(ledger: string): Edit[] {
  if (existsSync(ledger)) return [];
  return ensureLine(join(dirname(dirname(ledger)), ".gitattributes"), `${LEDGER_FILE} merge=union`);
}

export function eventLines(bodies: readonly EventBody[]): string {
  const at = new Date().toISOString();
  return bodies
    .map((body) => `${JSON.stringify({ at, key: Math.random().toString(36).slice(2, 10), ...body })}\n`)
    .join("");
}

export function ledgerText(projectDir: string): string {
  const path = join(projectDir, LEDGER_FILE);
  // Not `readText`: a line torn inside a character must not make the rest unreadable.
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";
}

/** A project's events, oldest first, under today's IDs. With `matching`, only lines that it finds are parsed. */
export function readLedger(projectDir: string, matching?: RegExp): LedgerEvent[] {
  const text = ledgerText(projectDir);
  if (!matching) return applyRenumbering(parseEvents(text.split("\n")));
  const lineAround = (at: number): string =>
    text.slice(text.lastIndexOf("\n", at) + 1, text.indexOf("\n", at) + 1 || undefined);
  const renumberings = text.includes(RENUMBER_MARK)
    ? text.split("\n").filter((line) => line.includes(RENUMBER_MARK))
    : [];
  const found = Array.from(text.matchAll(matching), ({ index }) => lineAround(index));
  return applyRenumbering(parseEvents([...found, ...renumberings]));
}

/** The commit at which a project's execution first began. A caller that has read the ledger passes its events. */
export function executionStart(
  projectDir: string,
  events: readonly LedgerEvent[] = readLedger(projectDir, /"event":"phase"/g),
): string | null {
  return eventsOf(events, "phase").find(({ to }) => to === "execute")?.commit ?? null;
}

/** Lines that are torn, repeated by a merge or not ours are passed over. */
export function parseEvents(lines: readonly string[]): LedgerEvent[] {
  const events = new Map<string, LedgerEvent>();
  for (const line of lines) {
    try {
      const value: unknown = JSON.parse(line.trim() || "null");
      if (isEvent(value)) events.set(value.at + value.key, value.ids ? value : { ...value, ids: [] });
    } catch {
      // A torn line.
    }
  }
  return Array.from(events.values()).sort((a, b) => (a.at < b.at ? -1 : a.at > b.at ? 1 : 0));
}

interface RenumberingSource {
  /** The last commit of the side that was renumbered. */
  readonly commit?: string;
  /** For each old ID, a fingerprint of its entry, by which a later merge of that side knows it again. */
  readonly prints?: Readonly<Record<string, string>>;
}
export type RenumberingBody = Extract<EventBody, { event: "renumber" }> & RenumberingSource;
export type Renumbering = EventOf<"renumber"> & RenumberingSource;

/** How a renumbering names a review round. */
export const roundId = (of: string, round: number): string => formatId(`${of}-round`, round);

/** The entries, or the round, that an event is about. */
export function subjectsOf(event: LedgerEvent): readonly string[] {
  return event.event === "review" || event.event === "verdict" ? [roundId(event.of, event.round)] : event.ids;
}

export function applyRenumbering(events: LedgerEvent[]): LedgerEvent[] {
  const renumberings = eventsOf(events, "renumber");
  if (renumberings.length === 0) return events;
  const maps = new Map<string, Renumbering["map"][]>();
  for (const { map, keys } of renumberings) for (const key of keys) maps.set(key, [...(maps.get(key) ?? []), map]);
  return events.map((event) => {
    const own = maps.get(event.key);
    if (!own) return event;
    const ids = subjectsOf(event).map((id) =>
      own.reduce((old, map) => (Object.hasOwn(map, old) && map[old]) || old, id),
    );
    return event.event === "review" || event.event === "verdict"
      ? { ...event, round: numberOf(ids[0] ?? "") }
      : { ...event, ids };
  });
}
