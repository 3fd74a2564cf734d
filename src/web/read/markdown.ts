import type { Rich, RichNode } from "../model.ts";

/** What `Bun.markdown.react` builds. Raw HTML arrives as text, so only markdown's own syntax makes an element. */
interface Element {
  readonly type: string;
  readonly props: {
    readonly children?: readonly (Element | string)[];
    readonly href?: string;
    readonly src?: string;
    readonly alt?: string;
    readonly start?: number;
    readonly checked?: boolean;
    readonly align?: string;
  };
}

const TAGS = /^(?:h[1-6]|p|blockquote|[uo]l|li|pre|hr|br|table|thead|tbody|t[rhd]|em|strong|code|del)$/;
const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;
/** One line that no markdown syntax can be in, as most fields are. */
const PLAIN = /^(?!\d+[.)]\s)[\p{L}\p{N}][^\n\\`*_~[<&:@]*$/u;
const MAX_DEPTH = 40;

/** Takes secrets out of markdown's source. Once it is parsed, a code span or a blank line may have split one. */
export type Redact = (source: string) => string;

export function renderMarkdown(text: string, redact: Redact): Rich {
  if (text.trim() === "") return [];
  const root = Bun.markdown.react(redact(text), undefined, { autolinks: true }) as unknown as Element;
  return convert(root.props.children, 0);
}

/** For a field's value: a lone paragraph is given as its content. */
export function renderInline(text: string, redact: Redact): Rich {
  if (PLAIN.test(text)) return [redact(text)];
  const blocks = renderMarkdown(text, redact);
  const [first] = blocks;
  return blocks.length === 1 && typeof first === "object" && first.tag === "p" ? first.children : blocks;
}

function convert(children: Element["props"]["children"] = [], depth: number): Rich {
  if (depth > MAX_DEPTH) return ["…"];
  const nodes: (string | RichNode)[] = [];
  for (const node of children.flatMap((child) => (typeof child === "string" ? child : convertOne(child, depth)))) {
    const last = nodes.at(-1);
    if (typeof node === "string" && typeof last === "string") nodes[nodes.length - 1] = last + node;
    else nodes.push(node);
  }
  return nodes;
}

function convertOne({ type, props }: Element, depth: number): Rich {
  const children = convert(props.children, depth + 1);
  if (type === "a") return link(props.href, children);
  // Loading an image would be a request to the outside.
  if (type === "img") return link(props.src, [`[image: ${props.alt || "no description"}]`]);
  if (type === "html") {
    const source = withoutComments(children.join("")).trim();
    return source === "" ? [] : [{ tag: "pre", children: [source] }];
  }
  if (!TAGS.test(type)) return children;
  if (props.checked !== undefined) return [{ tag: type, children: [props.checked ? "☑ " : "☐ ", ...children] }];
  if (props.align) return [{ tag: type, attributes: { align: props.align }, children }];
  return [{ tag: type, attributes: type === "ol" ? { start: String(props.start ?? 1) } : undefined, children }];
}

function link(href = "", children: Rich): Rich {
  return SAFE_LINK.test(href)
    ? [{ tag: "a", attributes: { href: href.replaceAll("&amp;", "&") }, children }]
    : children;
}

function withoutComments(html: string): string {
  return html.replace(/<!--[\s\S]*?(?:-->|$)/g, "");
}
