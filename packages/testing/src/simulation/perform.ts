import { JOURNAL_TOPIC, modelOf, type OutboxRow } from '@quadrille/core/internal';
import { isSameJob, type Move, type MoveOf } from './moves.ts';
import { durationInWords, emissions, workInWords } from './narrate.ts';
import type { System } from './system.ts';

/** A move that can be made now. */
export interface Prepared {
  readonly run: () => Promise<unknown>;
  /** What came of it, in words. Nothing, for routine that would only clutter a trace. */
  readonly lines: () => string[];
}

/** Undefined when the move has no meaning now, as happens once shrinking has taken out its cause. */
export function prepare(system: System, move: Move): Prepared | undefined {
  switch (move.kind) {
    case 'work':
      return work(system, move);
    case 'relay':
      return relay(system, move);
    case 'chore':
      return chore(system, move);
    case 'repeat':
      return repeat(system, move);
    case 'cancel':
      return cancel(system, move);
    case 'wait':
      return {
        run: () => system.advanceTo(system.virtual.now + move.milliseconds),
        lines: () => [`${durationInWords(move.milliseconds)} pass`],
      };
  }
}

function work(system: System, { participant, jobs }: MoveOf<'work'>): Prepared | undefined {
  const instance = system.instances.get(participant);
  const ready = instance?.ready ?? [];
  const entries = jobs.flatMap((job) => ready.find(({ name }) => isSameJob(name, job)) ?? []);
  if (!instance || entries.length === 0) return undefined;
  let failed = false;
  return {
    run: async () => (failed = !(await instance.work(entries))),
    lines: () =>
      workInWords(
        participant,
        entries.map(({ name }) => name),
        system.commits,
        failed,
      ),
  };
}

function relay(system: System, { participant, event }: MoveOf<'relay'>): Prepared | undefined {
  const relayer = system.instances.get(participant)?.relay;
  if (!relayer?.events.includes(event)) return undefined;
  let sent: readonly OutboxRow[] = [];
  const what = event === JOURNAL_TOPIC ? 'its notes' : event;
  return {
    run: () => relayer.publish(event, (rows) => (sent = rows)),
    lines: () =>
      system.saboteur.struck
        ? [`${participant} publishes ${what} for ${sent.map(({ key }) => key).join(', ')}`]
        : [],
  };
}

function chore(system: System, { name }: MoveOf<'chore'>): Prepared | undefined {
  const found = system.chores.find((each) => each.name === name);
  return (
    found && { run: () => system.do(found), lines: () => [`outside: ${name}${emissions(system.commits)}`] }
  );
}

function repeat(system: System, { event, sagaId, newId }: MoveOf<'repeat'>): Prepared | undefined {
  const record = system.log.history.find(({ topic, key }) => topic === event && String(key) === sagaId);
  if (!record) return undefined;
  const headers = newId
    ? { ...record.headers, ce_id: system.virtual.newId(), [RESENT]: '1' }
    : record.headers;
  return {
    run: () => system.transport.send(event, [{ ...record, headers }]),
    lines: () => [`${event} of ${sagaId} is sent again, under ${newId ? 'a new' : 'the same'} id`],
  };
}

/** A header on the copies that no participant published. */
export const RESENT = 'simulation_resent';

function cancel(system: System, { flow, sagaId }: MoveOf<'cancel'>): Prepared | undefined {
  for (const { name: participant, engine, sagas } of system.running) {
    const handler = engine.setup.definition.handlers.get(flow);
    const starts =
      handler && modelOf(handler.declaration).outputs.find(({ role }) => role === 'start')?.event;
    if (starts === undefined) continue;
    if (!system.log.history.some(({ topic, key }) => topic === starts && String(key) === sagaId)) continue;
    const origin = { kind: 'origin', participant, name: flow } as const;
    return {
      run: () => sagas.transaction((tx) => sagas.cancel(tx, origin, sagaId, 'The simulation cancelled it.')),
      lines: () => [`outside: ask ${participant} to cancel ${sagaId}${emissions(system.commits)}`],
    };
  }
  return undefined;
}
