import dagre from '@dagrejs/dagre';
import type { Flow } from '../api.ts';

export const NODE = { width: 194, height: 74 };

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Top left corners. */
  readonly nodes: ReadonlyMap<string, Point>;
  readonly edges: readonly { readonly path: string; readonly unwinds: boolean }[];
}

const ROWS = { start: 0, success: 0, complete: 0, other: 0, refusal: 1, undo: 2, cancel: 2 };
const GAP = { x: 48, y: 26 };

/**
 * Dagre ranks and orders the events. Then progress takes the top rows, refusals the middle and
 * undos the bottom, each under its step, so that a saga unwinds from right to left.
 */
export function layOut({ events, edges }: Pick<Flow, 'events' | 'edges'>): Layout {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: 'LR' });
  for (const { id } of events) graph.setNode(id, { ...NODE });
  for (const { from, to, kind } of edges) if (kind !== 'unwinds') graph.setEdge(from, to, {});
  dagre.layout(graph);

  const placed = events
    .map(({ id, role }) => ({ id, band: ROWS[role], ...centreOf(graph.node(id)) }))
    .toSorted((a, b) => a.y - b.y);
  const columns = [...new Set(placed.map(({ x }) => x))].toSorted((a, b) => a - b);
  const nodes = new Map<string, Point>();
  let rows = 0;
  for (const band of [0, 1, 2]) {
    const filled = columns.map(() => 0);
    for (const { id, x } of placed.filter((node) => node.band === band)) {
      const column = columns.indexOf(x);
      const row = filled[column] ?? 0;
      filled[column] = row + 1;
      nodes.set(id, { x: column * (NODE.width + GAP.x), y: (rows + row) * (NODE.height + GAP.y) });
    }
    rows += Math.max(...filled);
  }
  return {
    width: columns.length * (NODE.width + GAP.x) - GAP.x,
    height: rows * (NODE.height + GAP.y) - GAP.y,
    nodes,
    edges: edges.flatMap(({ from, to, kind }) => {
      const [start, end] = [nodes.get(from), nodes.get(to)];
      return start && end && kind !== 'undoes'
        ? { path: curve(start, end), unwinds: kind === 'unwinds' }
        : [];
    }),
  };
}

function centreOf({ x = 0, y = 0 }: Partial<Point>): Point {
  return { x, y };
}

/** From the side of one box to the facing side of the other. */
function curve(from: Point, to: Point): string {
  const isForward = to.x > from.x;
  const start = {
    x: from.x + (isForward ? NODE.width : 0),
    y: from.y + NODE.height * (isForward ? 0.5 : 0.75),
  };
  const end = {
    x: to.x + (to.x < from.x ? NODE.width : 0),
    y: to.y + NODE.height * (isForward ? 0.5 : 0.75),
  };
  const pull = GAP.x * 0.6;
  const controls = [
    start.x + (isForward ? pull : -pull),
    start.y,
    end.x + (to.x < from.x ? pull : -pull),
    end.y,
  ];
  return `M${start.x} ${start.y}C${controls.join(' ')} ${end.x} ${end.y}`;
}
