import type { PlanHandler } from '../../declare/definition.ts';
import type { EventType } from '../../declare/event.ts';
import { UNKNOWN } from '../../engine/runners/ending.ts';
import type { Setup } from '../../engine/setup.ts';
import { Unit } from '../../engine/unit/unit.ts';
import { writeParts } from '../../store/parts.ts';
import { readLackingData } from '../../store/plans.ts';
import { toStored } from '../../store/schemas.ts';
import type { IncomingRecord } from '../../transport/transport.ts';
import { encode } from '../../wire/avro.ts';
import { UnreadableRecord } from '../../wire/codec.ts';
import { envelopeOf, sagaIdOf } from '../../wire/envelope.ts';
import { framed } from '../../wire/framing.ts';
import { readEvent } from '../../wire/read-event.ts';
import type { Topics } from './recoverable.ts';

/** A saga's start is on its database's clock, and a record's time is on its sender's. */
const SKEW_MS = 600_000;

/** Reads from the topics what nobody can be asked for: a forgotten saga's start, and a completed one's answers. */
export async function gatherData<Tx>(
  setup: Setup<Tx>,
  { name: handler, flow, plans }: PlanHandler,
  { transport, topicFor, signal }: Topics,
): Promise<void> {
  const { database, definition } = setup;
  const lacking = await readLackingData(
    database,
    definition.name,
    handler,
    flow.completes.name,
    UNKNOWN.cause,
  );
  if (lacking.length === 0) return;
  const sagaIds = new Set(lacking.map(({ sagaId }) => sagaId));
  const timestamp = lacking.reduce((first, { sagaStart }) => Math.min(first, sagaStart), Infinity) - SKEW_MS;
  const answers = [...plans.values()].flatMap(({ commands }) =>
    [...commands.values()].map((c) => c.succeeds),
  );

  for (const event of new Set<EventType>([flow.starts, ...answers])) {
    for await (const records of transport.read({
      topics: [topicFor(event.name)],
      from: { timestamp },
      signal,
    })) {
      for (const record of records) {
        const [sagaId, envelope] = [sagaIdOf(record), envelopeOf(record, event.name)];
        const of = event === flow.starts ? 'start' : envelope.ask;
        if (typeof sagaId !== 'string' || !sagaIds.has(sagaId) || !of) continue;
        if ((envelope.flow ?? flow.name) === flow.name)
          await keep(setup, { sagaId, handler }, of, event, record);
      }
    }
    signal.throwIfAborted();
  }
}

async function keep<Tx>(
  setup: Setup<Tx>,
  key: { sagaId: string; handler: string },
  of: string,
  event: EventType,
  record: IncomingRecord,
): Promise<void> {
  try {
    const data = toStored(encode(event, await readEvent(setup.registry, event, framed(record))));
    await setup.database.transaction(async (session) => {
      // Another instance may have ended the recovery, and the saga with it.
      if ((await Unit.open(setup, session, [key])).standing?.recovering)
        writeParts(session, setup.definition.name, [{ key, parts: new Map([[`data ${of}`, data]]) }]);
    });
  } catch (error) {
    // A readable copy may follow.
    if (!(error instanceof UnreadableRecord)) throw error;
  }
}
