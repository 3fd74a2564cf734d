export type Child = Node | string | number | null | undefined | false | readonly Child[];
export type Attributes = Readonly<Record<string, string | number | boolean | null | undefined>>;

const SVG_TAGS = new Set(["svg", "path", "defs", "marker"]);

/** Builds an element from `tag.class.class`. A string child is always text, and is never parsed. */
export function h(selector: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement | SVGElement {
  const [tag = "div", ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) setAttribute(element, name, String(value));
  }
  if (classes.length > 0) element.classList.add(...classes);
  append(element, children);
  return element;
}

/** The content policy forbids a `style` attribute, and allows the same through the object model. */
export function setAttribute(element: Element, name: string, value: string): void {
  if (name === "style") (element as HTMLElement).style.cssText = value;
  else element.setAttribute(name, value);
}

function append(parent: Element, child: Child): void {
  if (Array.isArray(child)) for (const item of child) append(parent, item);
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(String(child));
}
