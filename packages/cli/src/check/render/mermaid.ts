import { consumedBy } from '@quadrille/core/internal';
import { type Placed, type System, triggersOf, unwindersOf } from '../system.ts';

/** A box of the diagram. Arrows run from whatever emits an event to whatever hears it. */
interface Box {
  readonly shape: string;
  readonly hears: readonly string[];
  readonly emits: readonly (string | undefined)[];
  /** It lies on the way back, as does an arrow into it. */
  readonly unwinds?: boolean;
}

/** Every flow and reaction as a Mermaid flowchart. That an ending reaches every step goes undrawn. */
export function mermaid({ handlers, participants }: System): string {
  const heard = new Set(handlers.flatMap(consumedBy));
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

function boxesOf(handler: Placed, heard: ReadonlySet<string>): Box[] {
  const { participant, name } = handler;
  const hears = triggersOf(handler);
  const back = { hears: unwindersOf(handler), unwinds: true };
  if (handler.kind === 'origin') {
    const { starts, completes, cancels } = handler.flow;
    return [
      { shape: `([${label(participant, `begins ${name}`)}])`, hears: [], emits: [starts] },
      { shape: `([${label(participant, completes)}])`, hears, emits: [completes] },
      { shape: `([${label(participant, cancels, 'or at the deadline')}])`, ...back, emits: [cancels] },
    ];
  }
  const title = handler.retired ? `${name} (retired)` : name;
  if (handler.kind === 'reaction')
    return [{ shape: `>${label(participant, title)}]`, hears, emits: handler.emits }];
  const step = { shape: `[${label(participant, title)}]`, hears, emits: [handler.succeeds, handler.refuses] };
  // An undo that only the ending triggers, and that nothing follows, would be a box with no arrow.
  if (!handler.undo || (handler.undo.on.length === 0 && !heard.has(handler.undo.emits))) return [step];
  return [step, { shape: `[${label(participant, `undo ${name}`)}]`, ...back, emits: [handler.undo.emits] }];
}

/** Mermaid lays boxes out in the order given, so a saga should be met from its start. */
function inOrderOfEvents(boxes: readonly Box[]): Box[] {
  const ordered = new Set(boxes.filter(({ hears, unwinds }) => hears.length === 0 && !unwinds));
  for (const { emits } of ordered) {
    for (const event of emits) {
      for (const box of boxes) if (event !== undefined && box.hears.includes(event)) ordered.add(box);
    }
  }
  return [...new Set([...ordered, ...boxes])];
}

function label(...lines: string[]): string {
  const escaped = lines.map((line) => line.replace(/[^\w .()-]/gu, (mark) => `#${mark.codePointAt(0)};`));
  return `"${escaped.join('<br>')}"`;
}
