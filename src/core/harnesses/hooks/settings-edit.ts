import * as t from "typanion";
import { unreadable } from "../../errors.ts";
import { parseObject, withAdded, withRemoved, withReplaced } from "./json-edit.ts";
import { groupOf, type Wiring } from "./wiring.ts";

const isGroups = t.isArray(
  t.isPartial({
    matcher: t.isOptional(t.isUnknown()),
    hooks: t.isOptional(t.isArray(t.isPartial({ command: t.isOptional(t.isUnknown()) }))),
  }),
);

/** A handler whose command mentions one of ours. */
export interface Handler {
  readonly group: number;
  readonly index: number;
  readonly matcher: unknown;
  readonly alone: boolean;
  readonly command: string;
  /** False when the user has wrapped or extended the command, which makes it theirs. */
  readonly ours: boolean;
}

function eventsOf(text: string, file: string): Record<string, unknown> | undefined {
  const { hooks } = parseObject(text, file);
  if (hooks === undefined || (t.isRecord(t.isUnknown())(hooks) && !Array.isArray(hooks))) return hooks;
  throw unreadable(file, null, '"hooks" must be an object. Correct it by hand.');
}

export function handlersOf(text: string, { event, stem }: Wiring, file: string): Handler[] {
  const { [event]: groups = [] } = eventsOf(text, file) ?? {};
  if (!isGroups(groups)) throw unreadable(file, null, `hooks.${event} must be a list of groups. Correct it by hand.`);
  const plain = new RegExp(`^${stem}( +--format[ =]\\w+)?$`);
  return groups.flatMap(({ matcher, hooks = [] }, group) =>
    hooks.flatMap(({ command }, index) =>
      typeof command === "string" && command.includes(stem)
        ? [{ group, index, matcher, command, alone: hooks.length === 1, ours: plain.test(command.trim()) }]
        : [],
    ),
  );
}

/** Leaves exactly one handler for the wiring, where it stood if it can stay there, and every other hook as it was. */
export function withHook(text: string, wiring: Wiring, file: string): string {
  const handlers = handlersOf(text, wiring, file);
  const ours = handlers.filter((handler) => handler.ours);
  const [first, second] = ours;
  if (!first) return handlers.length > 0 ? text : withGroup(text, wiring, file);
  if (!second && first.command === wiring.command && covers(first.matcher, wiring.matcher)) return text;
  // The matcher of a shared group governs the user's hooks too, so ours moves out rather than changing it.
  const misplaced = second ?? (first.alone || first.matcher === wiring.matcher ? null : first);
  if (misplaced) return withHook(withoutHandler(text, wiring, misplaced), wiring, file);

  const group = ["hooks", wiring.event, first.group];
  const rewired = withReplaced(text, [...group, "hooks", first.index, "command"], wiring.command);
  return first.matcher === undefined
    ? withAdded(rewired, group, wiring.matcher, "matcher")
    : withReplaced(rewired, [...group, "matcher"], wiring.matcher);
}

export function withoutHook(text: string, wiring: Wiring, file: string): string {
  const handler = handlersOf(text, wiring, file).find(({ ours }) => ours);
  return handler ? withoutHook(withoutHandler(text, wiring, handler), wiring, file) : text;
}

/** Whether a matcher takes in all that ours does. The user may have widened it, and no matcher means everything. */
function covers(matcher: unknown, ours: string): boolean {
  if (matcher === undefined || matcher === "" || matcher === "*") return true;
  return typeof matcher === "string" && ours.split("|").every((name) => matcher.split("|").includes(name));
}

function withGroup(text: string, wiring: Wiring, file: string): string {
  const [events, { event }, group] = [eventsOf(text, file), wiring, groupOf(wiring)];
  if (!events) return withAdded(text, [], { [event]: [group] }, "hooks");
  return event in events ? withAdded(text, ["hooks", event], group) : withAdded(text, ["hooks"], [group], event);
}

function withoutHandler(text: string, { event }: Wiring, { group, index, alone }: Handler): string {
  return withRemoved(text, ["hooks", event, group, ...(alone ? [] : ["hooks", index])]);
}
