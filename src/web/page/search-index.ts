import type { Part, ProjectView, PromiseGroup } from "../model.ts";
import { plainText } from "./rich.ts";
import { href, projectHref } from "./route.ts";
import { store } from "./store.ts";

export interface Hit {
  readonly id: string;
  readonly title: string;
  readonly place: string;
  readonly href: string;
  readonly text: string;
}

const HOME_TABS = { decision: "brainstorm", requirement: "spec", task: "board", milestone: "board" } as const;
const MOST_HITS = 40;
const indexes = new WeakMap<Part, readonly Hit[]>();

/** What holds every word: an exact ID first, then matches in a title, then the rest. */
export function search(query: string): Hit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holdsAll = (text: string): boolean => {
    const folded = text.toLowerCase();
    return words.every((word) => folded.includes(word));
  };
  const agents = store.agents.map(({ name, state }): Hit => {
    return { id: "", title: name, place: "Agent", href: href(["agents", name]), text: state };
  });
  const all = [...[...store.parts.values()].flatMap((part) => (part ? indexOf(part) : [])), ...agents];
  if (words.length === 0) return all.filter(({ place }) => place === "Project").slice(0, MOST_HITS);
  const rank = ({ id, title }: Hit): number =>
    words.includes(id.toLowerCase()) ? 0 : holdsAll(`${id} ${title}`) ? 1 : 2;
  const found = Map.groupBy(
    all.filter(({ id, title, text }) => holdsAll(`${id} ${title} ${text}`)),
    rank,
  );
  return [0, 1, 2].flatMap((tier) => found.get(tier) ?? []).slice(0, MOST_HITS);
}

function indexOf(part: Part): readonly Hit[] {
  const hits =
    indexes.get(part) ??
    (part.kind === "project" ? projectHits(part.project) : "groups" in part ? promiseHits(part.kind, part.groups) : []);
  indexes.set(part, hits);
  return hits;
}

function projectHits({ slug, name, summary, entries, documents, reviews, events }: ProjectView): Hit[] {
  const page = (tab: string, title: string, text: string): Hit => {
    return { id: "", title, place: name, href: projectHref(slug, tab), text };
  };
  return [
    { id: "", title: name, place: "Project", href: projectHref(slug), text: summary ?? slug },
    ...entries.map(({ id, kind, title, fields, body, checks }) => {
      const texts = [
        ...fields.map(([, value]) => plainText(value)),
        plainText(body),
        ...checks.map(({ command }) => command),
      ];
      return { id, title, place: name, href: projectHref(slug, HOME_TABS[kind], id), text: texts.join(" ") };
    }),
    ...documents.flatMap(({ name: tab, blocks }) => {
      const prose = blocks.flatMap((block) => (typeof block === "string" ? [] : plainText(block)));
      return prose.length > 0 ? page(tab, `${tab}.md`, prose.join(" ")) : [];
    }),
    ...reviews.map(({ title, verdict, facts, body }) =>
      page("reviews", title, [verdict, ...facts, plainText(body)].join(" ")),
    ),
    page("timeline", "Timeline", events.map(({ text }) => text).join(" · ")),
  ];
}

function promiseHits(kind: string, groups: readonly PromiseGroup[]): Hit[] {
  return groups.flatMap(({ name, items }) =>
    items.map(({ id, title, body, checks, findings }) => {
      const text = [plainText(body), ...checks.map(({ command }) => command), ...findings].join(" ");
      return { id, title, place: name, href: href([kind], { pick: `${name}/${id}` }), text };
    }),
  );
}
