import type { Handler, System } from '../system.ts';
import { type Box, type Brackets, HEXAGON, label, ROUNDED, shapeOf, SQUARE } from './box.ts';
import { planBoxes } from './plan-boxes.ts';

const BRACKETS: Partial<Record<Handler['stages'][number]['work'], Brackets>> = {
  start: ROUNDED,
  complete: ROUNDED,
  cancel: ROUNDED,
  commit: HEXAGON,
  react: ['>', ']'],
};

/** Every flow and reaction as a Mermaid flowchart. That an ending reaches every step goes undrawn. */
export function mermaid({ handlers, participants, flows }: System): string {
  const heard = new Set(handlers.flatMap(({ consumes }) => consumes));
  const planned = flows.flatMap((flow) =>
    flow.origins.filter(({ outline }) => outline).map((origin) => ({ flow, origin })),
  );
  const inPlans = new Set<Handler>(
    planned.flatMap(({ flow, origin }) => [origin, ...flow.steps.filter(({ serves }) => serves)]),
  );
  const choreographed = inOrderOfEvents([
    ...handlers.filter((handler) => !inPlans.has(handler)).flatMap((handler) => boxesOf(handler, heard)),
    ...participants
      .filter(({ publishes }) => publishes.some((event) => heard.has(event)))
      .map(({ name, publishes }) => ({
        shape: `[/${label(name, 'publishes')}/]`,
        hears: [],
        emits: publishes,
      })),
  ]);
  const boxes = [...planned.flatMap(({ flow, origin }) => planBoxes(flow, origin)), ...choreographed];
  const arrows = boxes.flatMap((from, source) =>
    boxes.flatMap((to, target) =>
      eventsBetween(from, to).map(
        (event) => `n${source} ${to.unwinds ? '-.->' : '-->'}${event ? `|${label(event)}|` : ''} n${target}`,
      ),
    ),
  );
  const unwinding = boxes.flatMap(({ unwinds }, index) => (unwinds ? [`n${index}`] : []));
  return [
    'flowchart TD',
    ...boxes.map(({ shape }, index) => `n${index}${shape}`),
    ...arrows,
    ...(unwinding.length > 0
      ? ['classDef unwinds stroke-dasharray: 4 3', `class ${unwinding.join(',')} unwinds`]
      : []),
  ].join('\n  ');
}

/** One for each arrow. Undefined is an arrow with no label. */
function eventsBetween(from: Box, { hears, follows = [] }: Box): (string | undefined)[] {
  return [
    ...hears.filter((event) => from.emits.includes(event)),
    ...follows.filter(({ box }) => box === from).map(({ event }) => event),
  ];
}

function boxesOf({ participant, stages, phase }: Handler, heard: ReadonlySet<string>): Box[] {
  return stages.flatMap(({ work, caption, hears, emits }) => {
    // An undo that only the ending triggers, and that nothing follows, would be a box with no arrow.
    if (work === 'undo' && hears.length === 0 && !emits.some((event) => heard.has(event))) return [];
    const shape =
      phase === 'pivot'
        ? shapeOf(HEXAGON, participant, ...caption, 'the pivot')
        : shapeOf(BRACKETS[work] ?? SQUARE, participant, ...caption);
    return { shape, hears, emits, unwinds: work === 'undo' || work === 'cancel' };
  });
}

/** Mermaid lays boxes out in the order given, so a saga should be met from its start. */
function inOrderOfEvents(boxes: readonly Box[]): Box[] {
  const ordered = new Set(boxes.filter(({ hears, unwinds }) => hears.length === 0 && !unwinds));
  for (const { emits } of ordered) {
    for (const event of emits) {
      for (const box of boxes) if (box.hears.includes(event)) ordered.add(box);
    }
  }
  return [...new Set([...ordered, ...boxes])];
}
