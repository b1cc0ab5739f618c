import type { OutgoingRecord } from '@quadrille/core';
import { modelOf } from '@quadrille/core/internal/flows';
import { type Announcement, readEnvelope } from '@quadrille/core/internal/wire';
import { UsageError } from '../terminal/errors.ts';
import { count, inform, print, printJson, safe } from '../terminal/output.ts';
import { Progress, withProgress } from '../terminal/progress.ts';
import { isoTime, span } from '../terminal/times.ts';
import type { System } from '../topics/connect.ts';
import { paced } from '../topics/pace.ts';
import type { Recorded } from '../topics/recorded.ts';
import { type Selection, type Source, topicsNamed } from './selection.ts';

export interface RedeliverOptions {
  readonly dryRun?: boolean;
  readonly rate: number;
  readonly json?: boolean;
}

/** Appends the selected events that a participant consumes to their topics again. Returns how many. */
export async function redeliver(
  system: System,
  source: Source,
  selection: Selection,
  name: string,
  { dryRun = false, rate, json }: RedeliverOptions,
): Promise<number> {
  const consumed = consumedEvents(system, name, selection);
  async function* events(): AsyncGenerator<Recorded> {
    for await (const event of source.read({ ...selection, topic: consumed }))
      if (event.sagaId !== null) yield event;
  }

  // Nothing is sent until the whole range is known to be safe.
  const oldest = new Map<string, number>();
  let total = 0;
  for await (const event of withProgress('Events checked', events())) {
    requireSameId(event);
    oldest.set(event.type, Math.min(oldest.get(event.type) ?? Infinity, event.sagaStart ?? event.time));
    total++;
  }
  if (total === 0) return 0;
  const readers = [...system.participants.values()].filter((each) =>
    eventsOf(each).some((type) => oldest.has(type)),
  );
  for (const reader of readers) requireRemembered(reader, oldest);

  const others = readers.map((reader) => reader.name).filter((reader) => reader !== name);
  const also =
    others.length > 0 ? ` ${others.join(', ')} will skip those already handled, as ${name} will.` : '';
  inform(
    safe(
      `Every subscriber of ${[...oldest.keys()].join(', ')} sees the copies.${also} Consumers outside Quadrille must dedupe by ce_id.`,
    ),
  );
  if (!dryRun) await send(system, events(), total, rate);
  if (json) printJson({ participant: name, events: total, alsoSeenBy: others, dryRun });
  else print(`${dryRun ? 'Would redeliver' : 'Redelivered'} ${count(total, 'event')} to ${safe(name)}.`);
  return total;
}

function eventsOf({ handlers }: Announcement): string[] {
  return handlers.flatMap((handler) => modelOf(handler).consumes);
}

function consumedEvents(system: System, name: string, { topic }: Selection): string[] {
  const { participants, topology, eventTopics } = system;
  const participant = participants.get(name);
  if (!participant) {
    throw new UsageError(
      `No participant is named "${name}". There are: ${[...participants.keys()].join(', ')}.`,
    );
  }
  const consumes = (each: string): boolean =>
    eventsOf(participant).includes(topology.eventOfTopic.get(each) ?? '');
  if (!topic) return eventTopics.filter(consumes);
  const topics = topicsNamed(system, topic);
  const unread = topics.find((each) => !consumes(each));
  if (unread) throw new UsageError(`"${name}" does not read "${unread}". Leave that --topic out.`);
  return topics;
}

function requireRemembered(reader: Announcement, oldest: ReadonlyMap<string, number>): void {
  const { name, pruneAfterMs = Infinity } = reader;
  const began = Math.min(...eventsOf(reader).map((type) => oldest.get(type) ?? Infinity));
  if (began >= Date.now() - pruneAfterMs) return;
  throw new Error(
    `Nothing was sent. "${name}" reads these topics and forgets sagas after ${span(pruneAfterMs)}, so it could not tell a copy from a new event: the selection has a saga that began at ${isoTime(began)}. Select only later sagas, or try the older ones with --into.`,
  );
}

/** Headers that were missing came from the record's position and timestamp, which a copy does not share. */
function copyOf({ id, time, record: { key, value, headers } }: Recorded): OutgoingRecord {
  const hasTime = Date.parse(String(headers.ce_time)) === time;
  return { key, value, headers: { ...headers, ce_id: id, ...(!hasTime && { ce_time: isoTime(time) }) } };
}

function requireSameId({ id, type, record }: Recorded): void {
  if (readEnvelope({ ...record, offset: -1, headers: { ce_id: Buffer.from(id) } }, type).id === id) return;
  throw new Error(
    `Nothing was sent. The id ${id} is too long for a header, so its copy would pass for a new event.`,
  );
}

async function send(
  { transport }: System,
  events: AsyncIterable<Recorded>,
  total: number,
  rate: number,
): Promise<void> {
  const progress = new Progress('Events redelivered', total);
  for await (const batch of paced(events, rate)) {
    for (const topic of new Set(batch.map(({ record }) => record.topic))) {
      await transport.send(topic, batch.filter(({ record }) => record.topic === topic).map(copyOf));
    }
    progress.advance(batch.length);
  }
  progress.end();
}
