import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  stringify,
} from "yaml";
import { isOver, MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { applySplices, eolOf, type Splice, withEol } from "../../documents/lines.ts";
import { normalizeKey, readYaml } from "../../documents/yaml-read.ts";
import { unreadable } from "../../errors.ts";
import { tooLarge } from "../../workspace/files.ts";

const render = (value: unknown): string =>
  stringify(value, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, singleQuote: false }).trimEnd();

/**
 * Adds an item to the list at `path`, creating what is missing, or replaces the first item that `replaces` accepts.
 * No other byte changes. An edit whose result would read back differently is refused.
 */
export function putInList(
  file: string,
  text: string,
  path: readonly string[],
  item: object,
  replaces: (existing: unknown) => boolean = () => false,
): string {
  readYaml(text, { file });
  const splice = findSplice(text, parseDocument(text, { uniqueKeys: false }).contents, path, item, replaces);
  const edited = splice && applySplices(text, [{ ...splice, text: withEol(splice.text, eolOf(text)) }]);
  if (isOver(edited ?? "", MAX_SETTINGS_BYTES)) throw tooLarge(`With this change, ${file}`, MAX_SETTINGS_BYTES);
  const reread = parseDocument(edited ?? "", { uniqueKeys: false });
  const list = path.reduce<Node | null>((node, key) => pairOf(node, key)?.value ?? null, reread.contents);
  const landed = isSeq(list) && list.toJSON().some((existing: unknown) => Bun.deepEquals(existing, item));
  if (edited && landed && reread.errors.length === 0) return edited;
  throw unreadable(file, null, `${path.join(".")} is not a list that can be edited in place. Edit it by hand.`);
}

function pairOf(node: Node | null, key: string): Pair<Node, Node | null> | undefined {
  const pairs = isMap(node) ? (node.items as Pair<Node, Node | null>[]) : [];
  return pairs.find((pair) => normalizeKey(String(pair.key)) === key);
}

function findSplice(
  text: string,
  node: Node | null,
  path: readonly string[],
  item: object,
  replaces: (existing: unknown) => boolean,
): Splice | null {
  const nested = (keys: readonly string[]): object =>
    keys.reduceRight<object>((value, key) => ({ [key]: value }), [item]);
  const [key, ...rest] = path;
  if (key === undefined) {
    if (!isSeq(node)) return null;
    const old = (node.items as Node[]).find((existing) => replaces(existing.toJSON()));
    if (!old) return append(text, node, [item]);
    const [start, end] = extent(text, old);
    return { start, end, text: node.flow ? JSON.stringify(item) : indented(item, columnOf(text, start)).trimStart() };
  }
  const pair = pairOf(node, key);
  if (!pair) return isMap(node) ? append(text, node, nested(path)) : null;
  const { value } = pair;
  const empty =
    value === null || (isScalar(value) && value.value === null) || (isCollection(value) && !value.items.length);
  if (!empty) return findSplice(text, value, rest, item, replaces);
  const [keyStart, keyEnd] = extent(text, pair.key);
  const end = Math.max(text.indexOf(":", keyEnd) + 1, value ? extent(text, value)[1] : 0);
  const block = `:\n${indented(nested(rest), columnOf(text, keyStart) + 2)}`;
  return { start: keyEnd, end, text: isMap(node) && node.flow ? `: ${JSON.stringify(nested(rest))}` : block };
}

/** `addition` is a list or mapping whose items join those of `collection`. */
function append(text: string, collection: Node & { flow?: boolean }, addition: object): Splice {
  const [start, end] = extent(text, collection);
  if (collection.flow) {
    const at = text.slice(0, end - 1).trimEnd().length;
    const comma = "[{,".includes(text.charAt(at - 1)) ? "" : ", ";
    return { start: at, end: at, text: comma + JSON.stringify(addition).slice(1, -1) };
  }
  const at = end + text.slice(end).search(/\r?\n|$/);
  return { start: at, end: at, text: `\n${indented(addition, columnOf(text, start))}` };
}

/** A block ends with its last item. Its own range takes in the comments after an empty value. */
function extent(text: string, node: Node): [number, number] {
  const [start = 0, end = 0] = node.range ?? [];
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  const inner = isPair(last) ? last.value : last;
  if (isNode(inner)) return [start, extent(text, inner)[1]];
  return [start, text.slice(0, end).trimEnd().length];
}

function columnOf(text: string, offset: number): number {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset).replace("\uFEFF", "").length;
}

function indented(value: unknown, width: number): string {
  return render(value)
    .split("\n")
    .map((line) => " ".repeat(width) + line)
    .join("\n");
}
