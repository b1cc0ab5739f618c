import type { Turn } from '@quadrille/core/internal/driver';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { Instance } from './instance.ts';
import type { Move, MoveOf } from './moves.ts';
import { emissions, sagaInWords } from './narrate.ts';
import type { System } from './system.ts';
import { prepareWork, workOptions } from './work.ts';

/** A move that can be made now. */
export interface Prepared {
  readonly run: () => unknown;
  /** What came of it, in words. Nothing, for routine that would only clutter a trace. */
  readonly lines: () => string[];
}

/** What could happen next with no fault and no time passing, in the order that a calm system takes. */
export function optionsIn({ running, instances, chores }: System): Move[] {
  const relays = instances.flatMap(({ participant, number: instance, turns }) => {
    const events = new Set(turns.flatMap(({ purpose }) => (purpose.kind === 'relay' ? purpose.event : [])));
    return [...events].map((event): Move => ({ kind: 'relay', participant, instance, event }));
  });
  return [
    ...instances
      .filter(({ isFreezing }) => isFreezing)
      .map(({ participant, number: instance }): Move => ({ kind: 'thaw', participant, instance })),
    ...relays,
    ...running.flatMap((service) => service.awake().flatMap((instance) => workOptions(service, instance))),
    ...chores.map(({ name }): Move => ({ kind: 'chore', name })),
  ];
}

/** Undefined when the move has no meaning now, as happens once shrinking has taken out its cause. */
export async function prepare(system: System, move: Move): Promise<Prepared | undefined> {
  switch (move.kind) {
    case 'work':
      return prepareWork(system, move);
    case 'relay':
      return relay(system, move);
    case 'chore':
      return chore(system, move);
    case 'repeat':
      return repeat(system, move);
    case 'cancel':
      return cancel(system, move);
    case 'freeze':
      return freeze(system, move);
    case 'thaw':
      return thaw(system, move);
    case 'wait':
      return { run: () => system.advanceTo(system.virtual.now + move.milliseconds), lines: () => [] };
  }
}

function relay(
  system: System,
  { participant, instance: number, event }: MoveOf<'relay'>,
): Prepared | undefined {
  const nextIn = ({ turns }: Instance): Turn | undefined =>
    turns.find(({ purpose }) => purpose.kind === 'relay' && purpose.event === event);
  const instance = system.services.get(participant)?.awake(number).find(nextIn);
  if (!instance) return undefined;
  const what = event === ownTopics.journal.name ? 'its notes' : event;
  return {
    async run() {
      for (let turn; (turn = nextIn(instance));) await instance.take(turn);
    },
    lines: () =>
      system.saboteur.struck ? [`${instance.name} publishes ${what} for ${system.sentKeys.join(', ')}`] : [],
  };
}

/** Sends the outside's calls to the instances of this number, or to others while those are frozen. */
function reach({ running }: System, number = 1): void {
  for (const service of running) service.front = service.awake(number)[0] ?? service.front;
}

function chore(system: System, { name, instance }: MoveOf<'chore'>): Prepared | undefined {
  const found = system.chores.find((each) => each.name === name);
  reach(system, instance);
  return (
    found && { run: () => system.do(found), lines: () => [`outside: ${name}${emissions(system.commits)}`] }
  );
}

function repeat(system: System, { event, sagaId, ask, newId }: MoveOf<'repeat'>): Prepared | undefined {
  const record = system.events.find(
    ({ topic, key, headers }) =>
      topic === event && String(key) === sagaId && headers.ce_ask?.toString() === ask,
  );
  if (!record) return undefined;
  const headers = newId
    ? { ...record.headers, ce_id: system.virtual.newId(), [RESENT]: '1' }
    : record.headers;
  return {
    run: () => system.log.append(event, [{ ...record, headers }]),
    lines: () => [
      `${event} of ${sagaInWords({ sagaId, ask })} is sent again, under ${newId ? 'a new' : 'the same'} id`,
    ],
  };
}

/** A header on the copies that no participant published. */
export const RESENT = 'simulation_resent';

function cancel(system: System, { flow, sagaId, instance }: MoveOf<'cancel'>): Prepared | undefined {
  reach(system, instance);
  for (const { name: participant, handlers, sagas } of system.running) {
    const starts = handlers.find(({ name }) => name === flow)?.outputs.find(({ role }) => role === 'start');
    if (!system.events.some(({ topic, key }) => topic === starts?.event && String(key) === sagaId)) continue;
    const origin = { kind: 'origin', participant, name: flow } as const;
    return {
      run: () => sagas.transaction((tx) => sagas.cancel(tx, origin, sagaId, 'The simulation cancelled it.')),
      lines: () => [`outside: ask ${participant} to cancel ${sagaId}${emissions(system.commits)}`],
    };
  }
  return undefined;
}

/** A participant always keeps one instance awake. */
function freeze(
  system: System,
  { participant, instance: number, turns }: MoveOf<'freeze'>,
): Prepared | undefined {
  const awake = system.services.get(participant)?.instances.filter(({ isFreezing }) => !isFreezing) ?? [];
  const instance = awake.length > 1 ? awake.find((each) => each.number === number) : undefined;
  return instance && { run: () => instance.freezeAfter(turns), lines: () => [] };
}

function thaw(system: System, { participant, instance: number }: MoveOf<'thaw'>): Prepared | undefined {
  const instance = system.services.get(participant)?.instances.find((each) => each.number === number);
  if (!instance?.isFreezing) return undefined;
  const lines = instance.isFrozen ? [`${instance.name} thaws`] : [];
  return { run: () => instance.thaw(), lines: () => lines };
}
