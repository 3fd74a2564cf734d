import type { EntryView, ProjectView } from "../model.ts";
import { type Attributes, h } from "./dom.ts";
import type { Linker } from "./rich.ts";
import { hrefWith, type Route } from "./route.ts";

/** What every tab of a project draws from. */
export interface Scene {
  readonly project: ProjectView;
  readonly route: Route;
  readonly byId: ReadonlyMap<string, EntryView>;
  readonly tasks: readonly EntryView[];
  readonly critical: ReadonlySet<string>;
  readonly picked: EntryView | undefined;
  /** Makes a link of each ID that the project has. */
  readonly linker: Linker;
  /** The attributes of a link that picks an entry, or lets go of the one that is picked. */
  pickable(id: string): Attributes;
}

export const tasksOf = ({ entries }: ProjectView): EntryView[] =>
  entries.filter(({ kind, active }) => kind === "task" && active);

export const stateOf = ({ active, state }: EntryView): string | undefined => (active ? state : "superseded");

export function sceneOf(project: ProjectView, route: Route): Scene {
  const byId = new Map(project.entries.map((entry) => [entry.id, entry]));
  const picked = byId.get(route.query.get("pick") ?? "");
  const link = (id: string): Element =>
    h("a.id", { href: hrefWith(route, { pick: id }), title: byId.get(id)?.title }, id);
  return {
    project,
    route,
    byId,
    picked,
    tasks: tasksOf(project),
    critical: new Set(project.critical_path),
    linker: (text) => text.split(/\b((?:D|REQ|T|M)-\d+)\b/).map((piece) => (byId.has(piece) ? link(piece) : piece)),
    pickable: (id) => ({
      href: hrefWith(route, { pick: id === picked?.id ? null : id }),
      "aria-current": id === picked?.id,
      "data-key": id,
      "data-stop": true,
    }),
  };
}
