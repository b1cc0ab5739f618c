import type { OutsideEvent } from '../../declare/outside-event.ts';
import type { IncomingRecord } from '../../transport/transport.ts';
import { withSource } from '../../wire/envelope.ts';
import { outsideKeyOf, readPart } from '../../wire/read-outside.ts';
import type { Job } from '../job.ts';
import { type Action, SKIP } from './action.ts';
import type { RecordTypes } from './record-types.ts';
import type { Setup } from '../setup.ts';
import type { Unit } from '../unit/unit.ts';

/** Decodes a record as the first of its topic's events that wants it, and finds the key that it belongs to. */
export async function prepareOutsideEvent<Tx>(
  { registry }: Setup<Tx>,
  types: RecordTypes,
  events: readonly OutsideEvent[],
  job: Job,
  record: IncomingRecord,
): Promise<void> {
  // A tombstone only tells a compacted topic to forget a key.
  const { takers, unknown } = record.value === null ? { takers: [] } : await types.sort(events, record);
  job.unknownType = unknown;
  for (const event of takers) {
    const decoded = await readPart(registry, event.outside.data, record, 'value');
    const key = await outsideKeyOf(registry, event, record, decoded());
    job.decoded = decoded;
    job.belongsTo = key;
    if (key !== undefined) return;
  }
  job.belongsTo = null;
}

/**
 * For an outside event that is stored under another key than its own: one that could not be read until
 * now, or that an instance with no `keyBy` handed on. It is deduplicated and handled under its own key.
 */
export function moveToOwnKey<Tx>(
  unit: Unit<Tx>,
  { belongsTo, sagaId, handler, envelope, record }: Job,
): Action<Tx> | undefined {
  if (belongsTo === undefined || belongsTo === sagaId) return undefined;
  if (belongsTo === null) return SKIP;
  return {
    kind: 'act',
    finish() {
      const own = envelope && record ? withSource(envelope, record) : envelope;
      unit.tasks.put(unit.tasks.draft({ sagaId: belongsTo, handler }, 'event', own), record);
      return 'queue';
    },
  };
}
