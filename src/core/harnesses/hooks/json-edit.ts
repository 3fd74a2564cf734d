import { findNodeAtLocation, type JSONPath, type Node, type ParseError, parseTree } from "jsonc-parser";
import { applySplices, BOM, eolOf, lineAt, withEol } from "../../documents/lines.ts";
import { unreadable } from "../../errors.ts";

// jsonc-parser finds the positions. Its own `modify` is not used, since it lays out the neighbouring values anew.

/** Strict, as the harnesses are: they ignore the whole of a file with a comment or a trailing comma. */
export function parseObject(text: string, file: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = treeOf(text, errors);
  } catch {
    throw unreadable(file, null, "it is nested too deeply. Correct it by hand.");
  }
  if (errors[0]) {
    const cause = "not valid JSON (a trailing comma or a comment?), so the harness ignores the whole file.";
    throw unreadable(file, lineAt(text, errors[0].offset), `${cause} Correct it, then try again.`);
  }
  if (root?.type !== "object") throw unreadable(file, null, "it must hold a JSON object. Correct it by hand.");
  const repeated = repeatedKey(root);
  if (repeated) {
    throw unreadable(file, lineAt(text, repeated.offset), `"${repeated.value}" is given twice. Merge the two by hand.`);
  }
  return JSON.parse(text.trim());
}

/** Adds a member to the object at `path`, or with no `key` an item to the array there, laid out like its neighbours. */
export function withAdded(text: string, path: JSONPath, value: unknown, key?: string): string {
  const parent = nodeAt(text, path);
  const last = parent.children?.at(-1);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const onOneLine = last !== undefined && !text.slice(parent.offset, last.offset).includes("\n");
  const indent = last ? indentAt(text, last.offset) : indentAt(text, parent.offset) + unit;
  const json = JSON.stringify(value, null, onOneLine ? undefined : unit).replaceAll("\n", `\n${indent}`);
  const entry = `${onOneLine ? " " : `\n${indent}`}${key === undefined ? "" : `${JSON.stringify(key)}: `}${json}`;
  const [start, end, added] = last
    ? [endOf(last), endOf(last), `,${entry}`]
    : [parent.offset + 1, endOf(parent) - 1, `${entry}\n${indentAt(text, parent.offset)}`];
  return applySplices(text, [{ start, end, text: withEol(added, eolOf(text)) }]);
}

export function withReplaced(text: string, path: JSONPath, value: string): string {
  const node = nodeAt(text, path);
  if (node.value === value) return text;
  return applySplices(text, [{ start: node.offset, end: endOf(node), text: JSON.stringify(value) }]);
}

/** Removes a member or an item, and each container that this leaves empty. */
export function withRemoved(text: string, path: JSONPath): string {
  const parent = nodeAt(text, path.slice(0, -1));
  const siblings = parent.children ?? [];
  if (siblings.length === 1 && path.length > 1) return withRemoved(text, path.slice(0, -1));
  const { offset } = nodeAt(text, path);
  const index = siblings.findLastIndex((sibling) => sibling.offset <= offset);
  const [previous, own, next] = [siblings[index - 1], siblings[index] as Node, siblings[index + 1]];
  const [start, end] = previous
    ? [endOf(previous), endOf(own)]
    : next
      ? [own.offset, next.offset]
      : [parent.offset + 1, endOf(parent) - 1];
  return applySplices(text, [{ start, end, text: "" }]);
}

function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  return parseTree(text.startsWith(BOM) ? ` ${text.slice(1)}` : text, errors, { disallowComments: true });
}

function nodeAt(text: string, path: JSONPath): Node {
  return findNodeAtLocation(treeOf(text) as Node, path) as Node;
}

/** Of two equal keys a harness reads the last, and an edit would find the first. Only `hooks` is ever edited. */
function repeatedKey(root: Node): Node | undefined {
  const keysOf = (node: Node): Node[] => node.children?.flatMap(({ children }) => children?.[0] ?? []) ?? [];
  const search = (node: Node): Node | undefined => {
    const keys = node.type === "object" ? keysOf(node) : [];
    const repeated = keys.find((key, index) => keys.findIndex(({ value }) => value === key.value) < index);
    return repeated ?? node.children?.map(search).find(Boolean);
  };
  const [first, second] = keysOf(root).filter(({ value }) => value === "hooks");
  return second ?? (first?.parent && search(first.parent));
}

const endOf = (node: Node): number => node.offset + node.length;

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}
