import { randomUUID } from 'node:crypto';
import { event, flow, participant } from '@quadrille/core';
import { declarationOf, definitionOf } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { Sandbox } from '@quadrille/testing';

// A flow that is no shop. Its participants never run: the tests write to the topics in their place.

const tripEvent = (name: string) =>
  event<{ city: string }>(`trip.${name}`, {
    type: 'record',
    name,
    fields: [{ name: 'city', type: 'string' }],
  });
export const Asked = tripEvent('asked');
export const Held = tripEvent('held');
export const Released = tripEvent('released');
export const Booked = tripEvent('booked');
export const Dropped = tripEvent('dropped');
const trip = flow('trip', { version: 1, starts: Asked, completes: Booked, cancels: Dropped });

export const trips = participant('trips');
trips.origin(trip, {
  complete: { on: Held, run: () => ({ city: '' }) },
  cancel: { on: [], deadline: '1h', run: () => ({ city: '' }) },
});

export const seats = participant('seats');
seats.step(trip, 'hold', {
  on: Asked,
  succeeds: Held,
  run: ({ data, succeed }) => succeed(data),
  undo: { emits: Released, run: ({ done }) => done },
});

const json = (value: object) => Buffer.from(JSON.stringify(value));

export function announce(box: Sandbox, who: { name: string }, more: object = {}) {
  const declaration = declarationOf(definitionOf(who));
  const topics = Object.fromEntries(
    Object.keys(declaration.schemas).map((name) => [name, box.prefix + name]),
  );
  const value = json({ ...declaration, topics, consumerGroup: box.prefix + who.name, ...more });
  return box.sendRaw(ownTopics.declarations.name, { key: who.name, value });
}

/** A note from the `hold` step. Its task and its dead letter are named after the saga. */
export function noteOf(sagaId: string, type: string, more: object = {}) {
  const note = {
    id: randomUUID(),
    type,
    time: new Date().toISOString(),
    participant: 'seats',
    handler: 'hold',
    sagaId,
    taskId: `task-${sagaId}`,
    work: 'run',
    deadLetterId: `dead-${sagaId}`,
    attempts: 3,
    cause: { kind: 'handler-error', message: `No seat map for ${sagaId}` },
    ...more,
  };
  return { key: sagaId, value: json(note) };
}

export function journal(box: Sandbox, ...notes: ReturnType<typeof noteOf>[]) {
  return box.sendRaw(ownTopics.journal.name, ...notes);
}
