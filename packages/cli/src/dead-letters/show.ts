import { print, printJson, safe } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';
import { span } from '../terminal/times.ts';
import type { System } from '../topics/connect.ts';
import { describePayload, jsonPayloadOf, type Payload, payloadReader } from '../topics/payloads.ts';
import { type DeadLetterNote, readDeadLetters, requireKnown } from './journal.ts';

const CAUSE_WIDTH = 100;
export const UNDISCARDABLE =
  "It cannot be discarded, since its saga may need it in order to end. Redrive or resolve it. If it is a plan's pivot, a cancel or the deadline can still halt it.";

export function letterJson(letter: DeadLetterNote): object {
  const {
    deadLetterId: id,
    time,
    participant,
    handler,
    work,
    sagaId,
    event,
    attempts,
    cause,
    record,
    ask,
    undiscardable,
  } = letter;
  return { id, time, participant, handler, work, sagaId, ask, event, attempts, cause, record, undiscardable };
}

export function printLetters(letters: readonly DeadLetterNote[]): void {
  if (letters.length === 0) return;
  printTable(
    ['ID', 'AGE', 'WHO', 'SAGA', 'EVENT', 'CAUSE'],
    letters.map(({ deadLetterId, time, participant, handler, sagaId, ask, event, cause: { message } }) => {
      const cause = message.length > CAUSE_WIDTH ? `${message.slice(0, CAUSE_WIDTH)}…` : message;
      const age = span(Date.now() - Date.parse(time));
      return [
        deadLetterId,
        age,
        `${participant}/${handler}`,
        ask ? `${sagaId} ${ask}` : sagaId,
        event?.type,
        cause,
      ];
    }),
  );
}

export async function showLetter(system: System, id: string, json: boolean | undefined): Promise<void> {
  const letters = await readDeadLetters(system);
  const current = letters.open.find(({ deadLetterId }) => deadLetterId === id);
  const letter = current ?? requireKnown(letters, id);
  const open = current !== undefined;
  const payload = await originalPayload(system, letter);
  if (json) return printJson({ ...letterJson(letter), open, ...payload });

  const { participant, handler, work, event, cause, record } = letter;
  const fields = {
    'Dead letter': `${id} (${open ? 'open' : 'closed'})`,
    Time: letter.time,
    Handler: `${participant}/${handler} (${work})`,
    Saga: letter.sagaId,
    Ask: letter.ask,
    Event: event && `${event.type} ${event.id}`,
    Record:
      record &&
      `${record.topic}, partition ${record.partition}, offset ${record.offset}, ${record.bytes} bytes`,
    Payload: payload && describePayload(payload),
    Excerpt: payload && 'unreadable' in payload && record?.excerpt && `${record.excerpt} (base64)`,
    Attempts: letter.attempts > 0 && String(letter.attempts),
    Cause: `${cause.kind}: ${cause.message}`,
    Repair: open && letter.undiscardable && UNDISCARDABLE,
  };
  for (const [name, value] of Object.entries(fields)) if (value) print(`${name.padEnd(13)}${safe(value)}`);
  if (cause.stack) print(`\n${cause.stack.replaceAll(/^/gm, '    ')}`);
}

export async function originalPayload(
  system: System,
  { record }: Pick<DeadLetterNote, 'record'>,
): Promise<Payload | undefined> {
  if (!record) return undefined;
  const { topic, partition, offset } = record;
  if (system.allTopics.includes(topic)) {
    for await (const [first] of system.transport.read({ topics: [topic], partition, from: () => offset })) {
      if (first?.offset !== offset) break;
      const json = system.eventTopics.includes(topic) ? undefined : jsonPayloadOf(first);
      return json ?? payloadReader(system.registry)(first);
    }
  }
  return {
    unreadable: "Kafka no longer has the record. Its bytes are in the participant's quadrille.tasks.",
  };
}
