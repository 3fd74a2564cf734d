import { h } from "./dom.ts";
import { type IconName, icon } from "./icons.ts";

type Tone = "plain" | "good" | "bad" | "warn" | "busy" | "ready";

/** A state is shown by a shape and a word. Its colour only repeats them. */
const MARKS: Readonly<Record<string, readonly [IconName, Tone, label?: string]>> = {
  pending: ["ring", "plain", "waiting"],
  ready: ["play", "ready"],
  in_progress: ["half", "warn", "in progress"],
  blocked: ["barred", "bad"],
  done: ["tick", "good"],
  superseded: ["cross", "plain"],
  proven: ["shield", "good"],
  suite: ["shield", "ready", "by suite"],
  attested: ["hollow", "plain"],
  waived: ["person", "warn"],
  stale: ["warning", "warn"],
  passed: ["tick", "good"],
  failed: ["cross", "bad"],
  "not-run": ["ring", "plain"],
  unchecked: ["hollow", "plain", "no check"],
  conflict: ["warning", "warn"],
  drifted: ["warning", "warn"],
  holds: ["shield", "good"],
  violated: ["cross", "bad"],
  error: ["warning", "bad"],
  critical: ["bolt", "busy", "critical path"],
  active: ["half", "busy"],
  shelved: ["pause", "plain"],
  complete: ["tick", "good"],
  archived: ["box", "plain"],
  approval: ["person", "warn"],
  waiver: ["person", "warn"],
  gate: ["flag", "busy"],
  phase: ["flag", "busy"],
  review: ["eye", "ready"],
  open: ["eye", "ready"],
  "ready-to-merge": ["tick", "good"],
  "changes-requested": ["cross", "bad"],
  voided: ["warning", "warn"],
  run: ["terminal", "busy"],
  running: ["half", "busy"],
  finished: ["tick", "good"],
  halted: ["pause", "warn", "stopped early"],
  flagged: ["warning", "warn"],
  killed: ["cross", "bad"],
  idle: ["tick", "good"],
  working: ["half", "busy"],
  "needs-attention": ["warning", "warn"],
  stopped: ["pause", "plain"],
  dead: ["cross", "bad"],
};

function markOf(state: string): { shape: IconName; tone: Tone; label: string } {
  const [shape = "dot", tone = "plain", label = state.replaceAll("-", " ")] =
    (Object.hasOwn(MARKS, state) && MARKS[state]) || [];
  return { shape, tone, label };
}

export const labelOf = (state: string): string => markOf(state).label;
export const toneOf = (state: string): Tone => markOf(state).tone;

export function badge(state: string, text: string = labelOf(state)): Element {
  const { shape, tone } = markOf(state);
  return h("span.badge", { class: tone }, icon(shape), text);
}

/** The shape alone, where there is no room for the word. */
export function glyph(state: string): Element {
  const { shape, tone, label } = markOf(state);
  return h("span.glyph", { class: tone, role: "img", "aria-label": label, title: label }, icon(shape));
}
