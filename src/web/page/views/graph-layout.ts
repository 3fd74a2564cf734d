import { Graph, layout, type Point } from "@dagrejs/dagre";

export const NODE = { width: 164, height: 72 } as const;

const GAP = 32;
const MARGIN = 16;
const GRID_COLUMNS = 5;

export type Edge = readonly [from: string, to: string];

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Each node's top left corner. */
  readonly corners: ReadonlyMap<string, Point>;
  /** An SVG path for each edge, in the order given. */
  readonly paths: readonly string[];
}

let last: { readonly key: string; readonly layout: Layout } | undefined;

/** The same nodes and edges are laid out once, so a change of state moves nothing and costs nothing. */
export function layOut(ids: readonly string[], edges: readonly Edge[]): Layout {
  const key = JSON.stringify([ids, edges]);
  if (last?.key !== key) last = { key, layout: compute(ids, edges) };
  return last.layout;
}

function compute(ids: readonly string[], edges: readonly Edge[]): Layout {
  const graph = new Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 20, edgesep: 10, ranksep: GAP, marginx: MARGIN, marginy: MARGIN });
  const linked = new Set(edges.flat());
  for (const id of ids) if (linked.has(id)) graph.setNode(id, { ...NODE });
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  if (linked.size > 0) layout(graph);

  const corner = (id: string): Point => {
    const { x, y } = graph.node(id);
    return { x: x - NODE.width / 2, y: y - NODE.height / 2 };
  };
  const paths = edges.map(([from, to]) => {
    const [start, end] = [graph.node(from), graph.node(to)];
    // Between ranks and in each one, dagre gives a point. Those in a rank are the lanes that keep clear of its nodes.
    const lanes: Point[] = graph
      .edge(from, to)
      .points.slice(1, -1)
      .filter((_: Point, index: number) => index % 2 === 1);
    const side = (Math.sign(end.x - start.x) * NODE.width) / 2;
    let { x, y } = { x: start.x + side, y: start.y };
    let path = `M${x} ${y}`;
    for (const next of [...lanes, end]) {
      const entry = next.x - side;
      path += `C${(x + entry) / 2} ${y} ${(x + entry) / 2} ${next.y} ${entry} ${next.y}`;
      [x, y] = [next.x + side, next.y];
      if (next !== end) path += `H${x}`;
    }
    return path;
  });
  const corners = new Map([...linked].map((id) => [id, corner(id)]));
  // dagre would stack the tasks that have no edge in one tall column, so they go in rows underneath.
  const top = graph.graph().height ?? 0;
  for (const [index, id] of ids.filter((other) => !linked.has(other)).entries()) {
    const [column, row] = [index % GRID_COLUMNS, Math.floor(index / GRID_COLUMNS)];
    corners.set(id, { x: MARGIN + column * (NODE.width + GAP), y: top + MARGIN + row * (NODE.height + MARGIN) });
  }
  const points = [...corners.values()];
  const width = Math.max(...points.map(({ x }) => x + NODE.width + MARGIN));
  const height = Math.max(top, ...points.map(({ y }) => y + NODE.height + MARGIN));
  return { width, height, paths, corners };
}
