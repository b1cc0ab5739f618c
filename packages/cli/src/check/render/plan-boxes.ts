import type { Flow, Member } from '../system.ts';
import { type Box, HEXAGON, ROUNDED, shapeOf, SQUARE } from './box.ts';

type Ask = NonNullable<Member['outline']>[number];
type Arrows = NonNullable<Box['follows']>;

/** The current plan: its asks in order, then their undos in reverse. Each arrow passes through the origin. */
export function planBoxes({ steps }: Flow, { participant, flow, outline: asks = [] }: Member): Box[] {
  const serverOf = ({ command }: Ask): string =>
    steps.find(({ serves }) => serves === command.name)?.participant ?? 'nobody';
  const own = (emits: string[], ...lines: string[]): Box => ({
    shape: shapeOf(ROUNDED, participant, ...lines),
    hears: [],
    emits,
  });

  const start = own([flow.starts], `begins ${flow.name}`);
  const forward = new Map<Ask, Box>();
  const successesOf = (earlier: readonly Ask[]): Arrows =>
    arrows(lastOf(earlier), forward, ({ command }) => command.succeeds, start);
  for (const ask of asks) {
    const { command, each, when, phase } = ask;
    const notes = [
      each && `for each of ${each}`,
      when && `only when ${when}`,
      phase === 'pivot' && 'the pivot',
    ];
    forward.set(ask, {
      shape: shapeOf(
        phase === 'pivot' ? HEXAGON : SQUARE,
        serverOf(ask),
        command.name,
        ...notes.filter((note) => typeof note === 'string'),
      ),
      hears: [],
      emits: [command.succeeds, command.refuses ?? []].flat(),
      follows: successesOf(asks.filter(({ name }) => ask.after.includes(name))),
    });
  }
  const complete = { ...own([flow.completes], flow.completes), follows: successesOf(asks) };

  const refusing = asks.filter(({ command }) => command.refuses);
  const unwind = {
    ...own([], 'unwinds', 'or at the deadline'),
    follows: arrows(refusing, forward, ({ command }) => command.refuses),
    unwinds: true,
  };
  const undoable = asks.filter(({ phase }) => !phase);
  const backward = new Map<Ask, Box>();
  const undosOf = (later: readonly Ask[]): Arrows =>
    arrows(firstOf(later), backward, ({ recall }) => recall?.answers, unwind);
  for (const ask of undoable.toReversed()) {
    backward.set(ask, {
      shape: shapeOf(SQUARE, serverOf(ask), `undo ${ask.command.name}`),
      hears: [],
      emits: ask.recall ? [ask.recall.answers] : [],
      follows: undosOf(undoable.filter(({ after }) => after.includes(ask.name))),
      unwinds: true,
    });
  }
  const cancel = { ...own([flow.cancels], flow.cancels), follows: undosOf(undoable), unwinds: true };
  return [start, ...forward.values(), complete, unwind, ...backward.values(), cancel];
}

function arrows(
  from: readonly Ask[],
  boxes: ReadonlyMap<Ask, Box>,
  eventOf: (ask: Ask) => string | undefined,
  otherwise?: Box,
): Arrows {
  if (from.length === 0 && otherwise) return [{ box: otherwise }];
  return from.flatMap((ask) => {
    const box = boxes.get(ask);
    return box ? { box, event: eventOf(ask) } : [];
  });
}

function lastOf(asks: readonly Ask[]): Ask[] {
  return asks.filter(({ name }) => !asks.some(({ after }) => after.includes(name)));
}

function firstOf(asks: readonly Ask[]): Ask[] {
  return asks.filter(({ after }) => !asks.some(({ name }) => after.includes(name)));
}
