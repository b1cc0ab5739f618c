import { z } from 'zod';
import type { OutgoingRecord } from '../transport/transport.ts';
import { command, parseJson } from './journal.ts';

// What tools add to the commands topic, so that any of them can list a repair. Participants read none of it.

const IDS_PER_STOP = 1000;

/** One request to redrive or discard. Each of its records repeats this. */
const repair = z.object({
  id: z.string().regex(/^[\w-]{1,64}$/),
  requestedAt: z.iso.datetime(),
  filter: z.record(z.string(), z.string()),
  rate: z.int().positive(),
  total: z.int32().positive(),
});

const repairCommand = command.extend({ repair: repair.optional().catch(undefined) });

/** These dead letters' commands will never be sent. */
const stop = z.object({
  type: z.literal('stop'),
  action: command.shape.type,
  requestedBy: command.shape.requestedBy,
  repair,
  stoppedBy: command.shape.requestedBy,
  deadLetterIds: z.array(command.shape.deadLetterId),
});

const repairRecord = z.union([repairCommand, stop]);
export type RepairRecord = z.infer<typeof repairRecord>;

export function parseRepairRecord(value: Buffer | null): RepairRecord | undefined {
  return parseJson(repairRecord, value);
}

/** A long stop becomes several records. */
export function writeRepairRecord(record: RepairRecord): OutgoingRecord[] {
  if (record.type !== 'stop') return [asJson(record.deadLetterId, record)];
  const { deadLetterIds: ids } = record;
  return Array.from({ length: Math.ceil(ids.length / IDS_PER_STOP) }, (_, nth) =>
    asJson(record.repair.id, {
      ...record,
      deadLetterIds: ids.slice(nth * IDS_PER_STOP, (nth + 1) * IDS_PER_STOP),
    }),
  );
}

function asJson(key: string, record: RepairRecord): OutgoingRecord {
  return { key, value: Buffer.from(JSON.stringify(record)), headers: { 'content-type': 'application/json' } };
}
