import type { EntryView, ReviewView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge } from "../marks.ts";
import { codeSpans, plainText, rich } from "../rich.ts";
import type { Scene } from "../scene.ts";
import { empty, paged } from "../widgets.ts";
import { entryBadges, entryBody } from "./entry.ts";

export function documentTab(scene: Scene, name: string): Child {
  const { project, route, byId, linker, picked } = scene;
  const document = project.documents.find((known) => known.name === name);
  if (!document || document.error) return null;
  if (document.blocks.length === 0) return empty(`There is no ${name}.md yet. \`specflo ${name} start\` creates it.`);

  const ids = document.blocks.filter((block) => typeof block === "string");
  const [first, more] = paged(route, "entries", ids, 100);
  const shown = new Set([...first, picked?.id]);
  const blocks = document.blocks.map((block) => {
    if (typeof block !== "string") {
      // Keyed by its opening words, so that the reader keeps their place when something is added above.
      return block.map((node) => h("div.prose", { "data-key": plainText([node]).slice(0, 40) }, rich([node], linker)));
    }
    const entry = shown.has(block) && byId.get(block);
    return [entry && entryCard(scene, entry), block === first.at(-1) && more];
  });
  return h("article.document", {}, h("p.remark.file", {}, document.file), blocks);
}

function entryCard(scene: Scene, entry: EntryView): Element {
  return h(
    "section.entry",
    { "data-key": entry.id, class: !entry.active && "superseded" },
    h(
      "a.entry-head",
      scene.pickable(entry.id),
      h("span.id", {}, entry.id),
      h("h3.grow", {}, codeSpans(entry.title)),
      h("span.badges", {}, entryBadges(scene, entry)),
    ),
    entryBody(scene, entry),
  );
}

export function reviewsTab({ project, linker }: Scene): Child {
  if (project.reviews.length === 0) return empty("No review yet. `specflo review start` opens a round.");
  const round = ({ file, title, verdict, facts, body }: ReviewView): Element =>
    h(
      "section.entry",
      { "data-key": file },
      h("div.entry-head", {}, h("h3.grow", {}, title), h("span.remark", {}, facts.join(" · ")), badge(verdict)),
      h("div.prose.report", {}, rich(body, linker)),
    );
  return h("div.document", {}, project.reviews.map(round));
}
