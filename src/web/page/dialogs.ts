import { type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";
import { type Hit, search } from "./search-index.ts";
import { empty } from "./widgets.ts";

/** A modal that is thrown away when it closes, by Escape, by a link in it or by a click beside it. */
export function openDialog(label: string, ...content: Child[]): HTMLDialogElement {
  const dialog = h("dialog", { "aria-label": label }, content) as HTMLDialogElement;
  dialog.onclose = () => dialog.remove();
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target as Element).closest("a")) dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function openSearch(): void {
  const input = h("input", {
    role: "combobox",
    placeholder: "Search entries, documents, reviews, specs and contracts",
    "aria-label": "Search",
    "aria-controls": "hits",
    "aria-expanded": true,
  }) as HTMLInputElement;
  const list = h("div.hits", { id: "hits", role: "listbox", "aria-label": "Results" });
  let index = 0;

  const options = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>("a")];
  const select = (wanted: number): void => {
    const all = options();
    index = (wanted + all.length) % (all.length || 1);
    for (const [at, option] of all.entries()) option.setAttribute("aria-selected", String(at === index));
    input.setAttribute("aria-activedescendant", `hit-${index}`);
    all[index]?.scrollIntoView({ block: "nearest" });
  };
  const update = (): void => {
    const rows = search(input.value).map((hit, at) => hitRow(hit, at, input.value));
    list.replaceChildren(...(rows.length > 0 ? rows : [empty("Nothing matches.")]));
    select(0);
  };
  input.oninput = update;
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") options()[index]?.click();
    else if (event.key === "ArrowDown") select(index + 1);
    else if (event.key === "ArrowUp") select(index - 1);
    else return;
    event.preventDefault();
  };
  openDialog("Search", h("label.query", {}, icon("search"), input), list);
  update();
}

function hitRow({ id, title, place, href, text }: Hit, index: number, query: string): Element {
  const [word = ""] = query.toLowerCase().trim().split(/\s+/);
  const at = word === "" ? -1 : text.toLowerCase().indexOf(word);
  const end = at + word.length;
  const excerpt =
    at < 0
      ? text.slice(0, 140)
      : [
          at > 30 && "…",
          text.slice(Math.max(0, at - 30), at),
          h("mark", {}, text.slice(at, end)),
          text.slice(end, end + 110),
        ];
  return h(
    "a.hit",
    { href, id: `hit-${index}`, role: "option" },
    h("span.row", {}, id && h("span.id", {}, id), h("span.clip.grow", {}, title), h("span.remark.clip", {}, place)),
    h("span.remark.clip", {}, excerpt),
  );
}
