import type { Handler, System } from '../system.ts';

/** A box of the diagram. Arrows run from whatever emits an event to whatever hears it. */
interface Box {
  readonly shape: string;
  readonly hears: readonly string[];
  readonly emits: readonly string[];
  /** It lies on the way back, as does an arrow into it. */
  readonly unwinds?: boolean;
}

type Brackets = readonly [open: string, close: string];

const ROUNDED: Brackets = ['([', '])'];
const BRACKETS: Partial<Record<Handler['stages'][number]['work'], Brackets>> = {
  start: ROUNDED,
  complete: ROUNDED,
  cancel: ROUNDED,
  react: ['>', ']'],
};

/** Every flow and reaction as a Mermaid flowchart. That an ending reaches every step goes undrawn. */
export function mermaid({ handlers, participants }: System): string {
  const heard = new Set(handlers.flatMap(({ consumes }) => consumes));
  const boxes = inOrderOfEvents([
    ...handlers.flatMap((handler) => boxesOf(handler, heard)),
    ...participants
      .filter(({ publishes }) => publishes.some((event) => heard.has(event)))
      .map(({ name, publishes }) => ({
        shape: `[/${label(name, 'publishes')}/]`,
        hears: [],
        emits: publishes,
      })),
  ]);
  const arrows = boxes.flatMap((from, source) =>
    boxes.flatMap((to, target) =>
      to.hears
        .filter((event) => from.emits.includes(event))
        .map((event) => `n${source} ${to.unwinds ? '-.->' : '-->'}|${label(event)}| n${target}`),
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

function boxesOf({ participant, stages }: Handler, heard: ReadonlySet<string>): Box[] {
  return stages.flatMap(({ work, caption, hears, emits }) => {
    // An undo that only the ending triggers, and that nothing follows, would be a box with no arrow.
    if (work === 'undo' && hears.length === 0 && !emits.some((event) => heard.has(event))) return [];
    const [open, close] = BRACKETS[work] ?? ['[', ']'];
    const shape = open + label(participant, ...caption) + close;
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

function label(...lines: string[]): string {
  const escaped = lines.map((line) => line.replace(/[^\w .()-]/gu, (mark) => `#${mark.codePointAt(0)};`));
  return `"${escaped.join('<br>')}"`;
}
