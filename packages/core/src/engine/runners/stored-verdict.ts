import type { EventType } from '../../declare/event.ts';
import type { Verdict } from '../../declare/outcome.ts';
import { toStored } from '../../store/schemas.ts';
import type { StoredVerdict } from '../../store/tasks.ts';
import { encode } from '../../wire/avro.ts';
import { storable } from '../../wire/envelope.ts';
import type { Unit } from '../unit/unit.ts';

/** Throws if its data does not fit the event, or JSON cannot hold what it keeps. */
export function toStoredVerdict(event: EventType, verdict: Verdict): StoredVerdict {
  const data = toStored(encode(event, verdict.data));
  return verdict.outcome === 'refused'
    ? { outcome: 'refused', data, reason: verdict.reason && storable(verdict.reason) }
    : (JSON.parse(JSON.stringify({ outcome: 'succeeded', data, kept: verdict.kept })) as StoredVerdict);
}

export async function fromStoredVerdict<Tx>(
  { setup, session }: Unit<Tx>,
  event: EventType | undefined,
  { data, ...rest }: StoredVerdict,
): Promise<Verdict> {
  await setup.schemas.load(session, [data[0]]);
  return { ...structuredClone(rest), data: event && setup.schemas.read(event, data) } as Verdict;
}
