import type { Rich } from "../model.ts";
import { type Child, h } from "./dom.ts";

/** Turns a stretch of text into what shows it, such as the same text with its IDs as links. */
export type Linker = (text: string) => Child;

export function rich(nodes: Rich, linker: Linker = String): Child {
  return nodes.map((node) => {
    if (typeof node === "string") return linker(node);
    const { tag, attributes, children } = node;
    if (tag === "a") return h("a", { ...attributes, target: "_blank", rel: "noopener noreferrer" }, rich(children));
    return h(tag, attributes, rich(children, tag === "code" || tag === "pre" ? String : linker));
  });
}

export function plainText(nodes: Rich): string {
  return nodes.map((node) => (typeof node === "string" ? node : plainText(node.children))).join(" ");
}

/** For titles and specflo's own messages, where code spans and bold are the only markup. */
export function codeSpans(text: string, linker: Linker = String): Child {
  const marked = (source: string, mark: RegExp, tag: string, rest: Linker): Child =>
    source.split(mark).map((piece, index) => (index % 2 === 1 ? h(tag, {}, piece) : rest(piece)));
  return marked(text, /`([^`]+)`/, "code", (plain) => marked(plain, /\*\*(\p{L}[^*]*)\*\*/u, "strong", linker));
}
