import type { SeenEvent } from '@quadrille/testing';

const nameOf = ({ type, headers }: SeenEvent): string =>
  headers.ce_ask ? `${type} (${headers.ce_ask})` : type;

/** A line for each event, with the event that its causation id names. An answer that was repeated is told once. */
export function storyOf(events: readonly SeenEvent[]): string[] {
  return events
    .filter((event) => event === events.find((other) => nameOf(other) === nameOf(event)))
    .map((event) => {
      const cause = events.find(({ id }) => id === event.headers.ce_causationid);
      return cause ? `${nameOf(event).padEnd(32)} ← ${nameOf(cause)}` : nameOf(event);
    });
}
