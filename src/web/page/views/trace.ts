import { reachable } from "../../../core/projects/graph.ts";
import type { EntryView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge, glyph } from "../marks.ts";
import { codeSpans } from "../rich.ts";
import type { Scene } from "../scene.ts";
import { count, empty, paged } from "../widgets.ts";

const KINDS = ["decision", "requirement", "task"] as const;
/** The height of a row with its gap, as trace.css sets it. */
const ROW = 64;
const PAGE = 60;

type Light = "picked" | "lit" | "source" | "dim";

/** Decision, requirement, task and evidence, side by side. Picking an entry lights up all that depends on it. */
export function traceTab(scene: Scene): Child {
  const { project, route, picked } = scene;
  const active = project.entries.filter((entry) => entry.active && entry.kind !== "milestone");
  if (active.length === 0) return empty("Nothing to trace yet. `specflo decision add` records a decision.");
  const lights = lightsOf(scene, active);
  const order: readonly (Light | undefined)[] = ["picked", "source", "lit", "dim"];

  const cut = KINDS.some((kind) => active.filter((entry) => entry.kind === kind).length > PAGE);

  const columns = KINDS.map((kind) => {
    const all = active.filter((entry) => entry.kind === kind);
    // When a column is cut short, what is lit comes first in each, so that it is shown and lies side by side.
    if (cut) all.sort((a, b) => order.indexOf(lights.get(a.id)) - order.indexOf(lights.get(b.id)));
    const [shown, more] = paged(route, `${kind}s`, all, PAGE);
    return { kind, total: all.length, shown, more };
  });
  const lit = [...lights.values()].filter((light) => light === "lit").length;
  const hint = picked
    ? `${count(lit)} ${lit === 1 ? "entry depends" : "entries depend"} on ${picked.id}.`
    : "Pick an entry to light up all that depends on it.";
  return [
    h("p.remark.cut", { role: "status" }, hint),
    h(
      "div.trace",
      {},
      columns.map(({ kind, total, shown, more }, index) => [
        index > 0 && wires(columns[index - 1]?.shown ?? [], shown, lights),
        h(
          "section",
          {},
          h("h2.label", {}, kind === "task" ? "Tasks and evidence" : `${kind}s`, h("span.remark", {}, count(total))),
          shown.map((entry) => row(scene, entry, lights.get(entry.id))),
          more,
        ),
      ]),
    ),
  ];
}

function lightsOf({ picked, project }: Scene, active: readonly EntryView[]): Map<string, Light> {
  if (!picked || picked.kind === "milestone") return new Map();
  const along = (links: (entry: EntryView) => readonly string[]): string[] =>
    reachable(new Map(project.entries.map((entry) => [entry.id, links(entry)])), [picked.id]);
  const lights = new Map<string, Light>(active.map(({ id }) => [id, "dim"]));
  for (const id of along(({ from }) => from)) lights.set(id, "source");
  for (const id of along(({ dependents }) => dependents)) lights.set(id, "lit");
  return lights.set(picked.id, "picked");
}

function wires(left: readonly EntryView[], right: readonly EntryView[], lights: ReadonlyMap<string, Light>): Element {
  const middle = (index: number): number => index * ROW + ROW / 2 - 4;
  const starts = new Map(left.map(({ id }, index) => [id, middle(index)]));
  const paths = right.flatMap(({ id, from }, index) =>
    from.flatMap((source) => {
      const [start, end] = [starts.get(source), middle(index)];
      const dim = lights.get(source) === "dim" || lights.get(id) === "dim";
      const kind = lights.size > 0 && "critical";
      return start === undefined || dim
        ? []
        : h("path.edge", { class: kind, d: `M0 ${start}C20 ${start} 20 ${end} 40 ${end}` });
    }),
  );
  return h("svg.wires", { width: 40, height: Math.max(left.length, right.length) * ROW, "aria-hidden": true }, paths);
}

function row(scene: Scene, entry: EntryView, light: Light | undefined): Element {
  const { id, title, state, remarks } = entry;
  const role = light === "lit" ? "depends" : light === "source" && "source";
  return h(
    "a.card",
    { ...scene.pickable(id), "data-light": light, title },
    h(
      "span.row",
      {},
      state && glyph(state),
      h("span.id", {}, id),
      h("span.role.grow", {}, role),
      remarks.length > 0 && h("span.fault", { title: remarks.join("\n") }, badge("stale", remarks[0]?.toLowerCase())),
      evidence(entry),
    ),
    h("span.clip", {}, codeSpans(title)),
  );
}

function evidence({ kind, proof, checks }: EntryView): Child {
  const worst = ["failed", "not-run", "passed"].flatMap(
    (wanted) => checks.find(({ result }) => result === wanted) ?? [],
  )[0];
  if (proof === "proven" && worst?.result === "passed") return badge(proof, worst.evidence.replace(/ \d.*/, ""));
  if (proof) return badge(proof);
  return worst ? badge(worst.result) : kind === "task" && badge("unchecked");
}
