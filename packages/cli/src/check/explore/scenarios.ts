import { type Flow, type Handler, type Member, type System, versionsOf } from '../system.ts';
import type { Setting } from './actors.ts';
import { type Publisher, publishersFor } from './publishers.ts';

/** Who takes part in a saga, which depends on when it began. */
export interface Scenario {
  readonly setting: Setting;
  readonly steps: readonly Member[];
  readonly publishers: readonly Publisher[];
}

/** A saga begun now comes first, then every older kind that could be in flight. */
export function* scenariosOf(system: System, flow: Flow): Generator<Scenario> {
  const publishers = publishersFor(system, flow);
  const handlers = [...flow.steps, ...new Set(publishers.flatMap(({ reaction }) => reaction ?? []))];
  const heard = new Set([...flow.origins, ...handlers].flatMap(({ consumes }) => consumes));
  // The absence of a handler that nobody listens to changes nothing for the others.
  const latecomers = handlers.filter(
    (handler) => handler.from === 'now' && handler.emits.some((event) => heard.has(event)),
  );

  for (const beforeRetirement of handlers.some(({ retired }) => retired) ? [false, true] : [false]) {
    for (const flowVersion of versionsOf(flow)) {
      for (const missing of subsetsOf(latecomers)) {
        const absent = missing.map(({ participant, name }) => ({ participant, handler: name }));
        const reacts = (reaction: Handler): boolean =>
          !missing.includes(reaction) && (beforeRetirement || !reaction.retired);
        yield {
          setting: { flowVersion, absent, beforeRetirement },
          steps: flow.steps
            .filter((step) => !missing.includes(step))
            .map((step) => (beforeRetirement ? { ...step, retired: false } : step)),
          publishers: publishers.filter(({ reaction }) => !reaction || reacts(reaction)),
        };
      }
    }
  }
}

function* subsetsOf<Item>([first, ...rest]: readonly Item[]): Generator<Item[]> {
  if (first === undefined) {
    yield [];
    return;
  }
  for (const subset of subsetsOf(rest)) {
    yield subset;
    yield [first, ...subset];
  }
}
