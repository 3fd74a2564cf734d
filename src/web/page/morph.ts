import { setAttribute } from "./dom.ts";

const identity = (node: Node): string => `${node.nodeName} ${(node as HTMLElement).dataset?.key ?? ""}`;

/**
 * Makes `shown` look like `wanted` and keeps every node that it can, which is what keeps scrolling, focus, selection and
 * typed text. Siblings are matched by `data-key`, and then in order.
 */
export function morph(shown: Node, wanted: Node): void {
  if (shown.isEqualNode(wanted)) return;
  if (!(shown instanceof Element && wanted instanceof Element)) {
    shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) setAttribute(shown, name, value);

  const spare = Map.groupBy([...shown.childNodes].reverse(), identity);
  const pairs = [...wanted.childNodes].map((child) => [spare.get(identity(child))?.pop(), child] as const);
  for (const unused of [...spare.values()].flat()) unused.remove();
  let cursor = shown.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) morph(kept, child);
    if (kept && kept === cursor) cursor = kept.nextSibling;
    else shown.insertBefore(kept ?? child, cursor);
  }
}
