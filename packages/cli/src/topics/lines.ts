import type { Note } from '@quadrille/core';
import { ownTopics } from '@quadrille/core/internal/wire';
import { print, printJsonLine, safe } from '../terminal/output.ts';
import { isoTime } from '../terminal/times.ts';
import { describePayload, type Payload } from './payloads.ts';
import type { Recorded } from './recorded.ts';

const NAME_WIDTH = 20;
/** Causes of work that was never tried. */
const AWAITS_A_RELEASE = ['handler-missing', 'later-release'];

export function eventJson(event: Recorded, payload: Payload): object {
  const { type, sagaId, id, source, causationId, flow, ask, reason } = event;
  const { topic, partition, offset } = event.record;
  const time = isoTime(event.time);
  return {
    kind: 'event',
    type,
    time,
    sagaId,
    id,
    source,
    causationId,
    flow,
    ask,
    reason,
    topic,
    partition,
    offset,
    ...payload,
  };
}

export function noteJson(note: Note): object {
  return { kind: 'note', ...note };
}

export function printEvent(event: Recorded, payload: Payload, json: boolean | undefined): void {
  if (json) printJsonLine(eventJson(event, payload));
  else printLine(isoTime(event.time), event.sagaId, event.type, describePayload(payload), event.ask);
}

export function printNote(note: Note, json: boolean | undefined): void {
  const detail = `${note.participant}/${note.handler}: ${describeNote(note)}`;
  if (json) printJsonLine(noteJson(note));
  else printLine(note.time, note.sagaId, `[${note.type}]`, detail, note.ask);
}

function printLine(time: string, sagaId: string | null, name: string, detail: string, ask?: string): void {
  print(safe(`${time}  ${sagaId ?? '-'}  ${name.padEnd(NAME_WIDTH)}  ${ask ? `${ask}  ` : ''}${detail}`));
}

export function describeNote(note: Note): string {
  switch (note.type) {
    case 'retry':
      if (AWAITS_A_RELEASE.includes(note.cause.kind))
        return `${note.stuck ? 'is stuck' : 'waits'}: ${note.cause.message}`;
      return `${note.work} failed${note.stuck ? ' and is stuck' : ''} (${tryOf(note)}): ${note.cause.message}`;
    case 'dead-letter':
      return `${note.deadLetterId}: ${note.cause.message}`;
    case 'unknown-outcome':
      return `the call got no answer: ${note.cause.message}`;
    case 'redriven':
    case 'discarded':
      return `${note.deadLetterId}, by ${note.requestedBy}`;
    case 'discard-refused':
      return `${note.deadLetterId} stays open, since its saga may need it in order to end`;
    case 'recovered':
      return `${note.work} worked`;
    case 'overtaken':
      return `an undo came before its ${note.work} worked`;
    case 'empty-undo':
      return 'the undo came first, so the step will never run';
    case 'blocked':
      return 'the trigger came after its undo';
    case 'waiting':
      return 'waits to be resolved';
    case 'reminded':
      return `gave reminder ${note.nth ?? 1}`;
    case 'answer-kept':
      return 'an answer came early, and is kept until it waits';
    case 'answer-unused':
      return 'the answer that came early will never be applied';
    case 'calling':
      return 'calls the outside world';
    case 'abandoned':
      return 'an undo ended its wait or call';
    case 'records-lost':
    case 'offset-lost':
      return ownTopics.journal.describeLoss(note);
    case 'origin-recovered':
      return `took endings from the topics: ${note.adopted} for running sagas, ${note.forgotten} for forgotten ones`;
  }
}

function tryOf({ attempt, cause }: Extract<Note, { type: 'retry' }>): string {
  return attempt === 0 || cause.kind === 'unavailable'
    ? 'an outage, which uses no attempt'
    : `attempt ${attempt}`;
}
