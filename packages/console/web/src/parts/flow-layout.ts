import dagre from '@dagrejs/dagre';
import type { Flow } from '../api.ts';

type Graph = Pick<Flow, 'events' | 'edges'>;

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** `rank` counts along the flow, and `lane` across it. */
interface Cell {
  readonly rank: number;
  readonly lane: number;
}

export interface Layout extends Size {
  readonly node: Size;
  /** Top left corners. */
  readonly nodes: ReadonlyMap<string, Point>;
  readonly edges: readonly { readonly path: string; readonly unwinds: boolean }[];
}

const BANDS = { start: 0, success: 0, complete: 0, other: 0, refusal: 1, undo: 2, cancel: 2 };
const WIDTH = { least: 160, roomy: 194, most: 240 };
/** A box that is not roomy gives its source two lines. */
const HEIGHT = { roomy: 74, narrow: 92 };
const GAP = { least: 28, most: 48 };

/**
 * Dagre ranks and orders the events. Then progress takes the first lanes, refusals the middle and
 * undos the last, each beside its step, so that a saga unwinds against the flow. Sorted by rank.
 */
export function cellsOf({ events, edges }: Graph): Map<string, Cell> {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: 'LR' });
  for (const { id } of events) graph.setNode(id, { width: 1, height: 1 });
  for (const { from, to, kind } of edges) if (kind !== 'unwinds') graph.setEdge(from, to, {});
  dagre.layout(graph);

  const placed = events
    .map(({ id, role }) => ({ id, band: BANDS[role], ...centreOf(graph.node(id)) }))
    .toSorted((a, b) => a.y - b.y);
  const ranks = [...new Set(placed.map(({ x }) => x))].toSorted((a, b) => a - b);
  const cells: [string, Cell][] = [];
  let lanes = 0;
  for (const band of [0, 1, 2]) {
    const filled = ranks.map(() => 0);
    for (const { id, x } of placed.filter((node) => node.band === band)) {
      const rank = ranks.indexOf(x);
      const taken = filled[rank] ?? 0;
      filled[rank] = taken + 1;
      cells.push([id, { rank, lane: lanes + taken }]);
    }
    lanes += Math.max(...filled);
  }
  return new Map(cells.toSorted(([, a], [, b]) => a.rank - b.rank));
}

/** From left to right if that fits the room, or else from top to bottom. Undefined if neither does. */
export function layOut({ edges }: Graph, cells: ReadonlyMap<string, Cell>, room: number): Layout | undefined {
  const ranks = 1 + Math.max(...[...cells.values()].map(({ rank }) => rank));
  const lanes = 1 + Math.max(...[...cells.values()].map(({ lane }) => lane));
  const widthFor = (columns: number): number => (room + GAP.least) / columns - GAP.least;
  const isDown = widthFor(ranks) < WIDTH.least;
  const [columns, rows] = isDown ? [lanes, ranks] : [ranks, lanes];
  const width = Math.floor(Math.min(widthFor(columns), isDown ? WIDTH.most : WIDTH.roomy));
  if (width < WIDTH.least) return undefined;

  const node = { width, height: width < WIDTH.roomy ? HEIGHT.narrow : HEIGHT.roomy };
  const gap = {
    x: Math.floor(Math.min(GAP.most, (room - columns * width) / Math.max(1, columns - 1))),
    y: isDown ? GAP.most : GAP.least,
  };
  const turned = ({ x, y }: Point): Point => (isDown ? { x: y, y: x } : { x, y });
  const nodes = new Map<string, Point>();
  for (const [id, { rank, lane }] of cells) {
    const { x, y } = turned({ x: rank, y: lane });
    nodes.set(id, { x: x * (node.width + gap.x), y: y * (node.height + gap.y) });
  }
  const box = turned({ x: node.width, y: node.height });
  return {
    width: columns * (node.width + gap.x) - gap.x,
    height: rows * (node.height + gap.y) - gap.y,
    node,
    nodes,
    edges: edges.flatMap(({ from, to, kind }) => {
      const [start, end] = [nodes.get(from), nodes.get(to)];
      if (!start || !end || kind === 'undoes') return [];
      const [first, ...rest] = curve(turned(start), turned(end), box, turned(gap).x * 0.6)
        .map(turned)
        .map(({ x, y }) => `${x} ${y}`);
      return { path: `M${first}C${rest.join(' ')}`, unwinds: kind === 'unwinds' };
    }),
  };
}

function centreOf({ x = 0, y = 0 }: Partial<Point>): Point {
  return { x, y };
}

/** The four points of a curve from the side of one box to the facing side of the other, in a flow that runs along x. */
function curve(from: Point, to: Point, box: Point, pull: number): Point[] {
  const [isForward, isBackward] = [to.x > from.x, to.x < from.x];
  const inset = box.y * (isForward ? 0.5 : 0.75);
  const start = { x: from.x + (isForward ? box.x : 0), y: from.y + inset };
  const end = { x: to.x + (isBackward ? box.x : 0), y: to.y + inset };
  return [
    start,
    { ...start, x: start.x + (isForward ? pull : -pull) },
    { ...end, x: end.x + (isBackward ? pull : -pull) },
    end,
  ];
}
