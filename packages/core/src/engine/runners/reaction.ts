import type { ReactionHandler } from '../../declare/definition.ts';
import type { EventType } from '../../declare/event.ts';
import type { Received } from '../../declare/reaction.ts';
import { QuadrilleError } from '../../errors.ts';
import { merged } from '../../merged.ts';
import type { InboxRow } from '../../store/inbox.ts';
import type { Envelope } from '../../wire/envelope.ts';
import type { Job } from '../job.ts';
import { moveToOwnKey } from './outside-event.ts';
import { type Action, SKIP, tooOld } from './action.ts';
import type { Effect, Runner } from './runner.ts';
import type { Unit } from '../unit/unit.ts';

export function reactionRunner(handler: ReactionHandler): Runner {
  return {
    decide: (unit, job) => decide(unit, handler, job),
    hasSetForm: () => handler.options.runMany !== undefined,
    inboxRowOf: (job) => job.envelope && inboxRowOf(handler, job, job.envelope),
    effect: effectOf(handler),
  };
}

function inboxRowOf({ declaration }: ReactionHandler, job: Job, envelope: Envelope): InboxRow {
  const eventId = declaration.once === 'per-saga' ? '' : envelope.id;
  return {
    sagaId: job.sagaId,
    handler: job.handler,
    eventId,
    sagaStart: envelope.sagaStart ?? envelope.time,
  };
}

function received({ decoded }: Job, { id, type, time, reason }: Envelope): Received<unknown> {
  return { data: decoded?.(), event: { id, type, time: new Date(time), reason } };
}

function decide<Tx>(unit: Unit<Tx>, handler: ReactionHandler, job: Job): Action<Tx> {
  const { name, declaration, options } = handler;
  const { sagaId, envelope, record } = job;
  // A retired reaction still finishes the events that it had parked.
  if (!envelope || unit.hasHandled(job) || (declaration.retired && !job.task)) return SKIP;
  const move = moveToOwnKey(unit, job);
  if (move) return move;
  const inboxRow = inboxRowOf(handler, job, envelope);
  if (declaration.from && inboxRow.sagaStart < (unit.setup.startsAt.get(name) ?? 0)) return SKIP;
  if (inboxRow.sagaStart < unit.prunedBefore) return tooOld(job);

  const publish = (event: EventType, data: unknown): void => {
    if (!declaration.emits.includes(event.name)) {
      const message = `Reaction "${name}" published "${event.name}". List that event in its "emits".`;
      throw new QuadrilleError('INVALID_DECLARATION', message);
    }
    const { flow, flowVersion, sagaStart } = envelope;
    const lineage = {
      flow,
      flowVersion,
      sagaStart,
      causationId: envelope.id,
      traceparent: job.span?.traceparent,
      tracestate: job.span?.tracestate,
    };
    unit.output.emit(event, sagaId, data, lineage, false);
  };
  const { run, runMany, effect } = options;
  const input = { publish, ...received(job, envelope) };
  return {
    kind: 'act',
    invoke: run && { input, one: (context) => run(merged(context, input)), batch: name, many: runMany },
    finish() {
      unit.markHandled(inboxRow);
      if (!effect) return 'react';
      // The call takes the event's place at the head of its lane, so later events wait for it.
      const parked = unit.tasks.heldBy(job);
      if (parked?.cause) unit.output.note({ type: 'recovered', ...unit.tasks.about(parked) });
      const call = { ...unit.tasks.draft(job, 'call', envelope), lane: record?.topic ?? null };
      unit.tasks.put(parked ? { ...call, id: parked.id } : call, record);
      return 'react';
    },
  };
}

function effectOf({ options: { effect } }: ReactionHandler): Effect {
  return {
    timing: effect ?? {},
    canLookUp: effect?.lookup !== undefined,
    trip(_unit, job, purpose) {
      const ask = purpose === 'lookup' ? effect?.lookup : effect?.call;
      if (!ask || !job.envelope) return undefined;
      const event = received(job, job.envelope);
      return async (context) => {
        const result = await ask({ ...context, ...event });
        return purpose === 'call' || result ? true : undefined;
      };
    },
    settle: async () => 'react',
    abandonIfRecalled: async () => false,
  };
}
