import type { OriginHandler } from '../declare/definition.ts';
import type { Setup } from '../engine/setup.ts';
import { Unit } from '../engine/unit/unit.ts';
import { decideOrigin, type OriginState } from '../kinds/origin/decide.ts';
import { readSnapshot } from '../store/states.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import type { Published } from './adopt.ts';

/**
 * Past its go-ahead a saga has no deadline, so an event that was read and then lost with the database
 * would strand it. Each event that would still move a saga is stored as a task.
 */
export async function keepAwaited<Tx>(
  setup: Setup<Tx>,
  { declaration }: OriginHandler,
  events: readonly (Published & { readonly record: IncomingRecord })[],
): Promise<void> {
  const { database, definition } = setup;
  const { states } = await readSnapshot(database, definition.name, events);
  const rows = new Map(states.map((row) => [row.sagaId, row]));
  const unheard = events.filter(({ sagaId, envelope }) => {
    const row = rows.get(sagaId);
    if (!row || row.flowVersion < (declaration.commit?.since ?? Infinity)) return false;
    const { status, flowVersion } = row;
    const state = { ...(row.detail as object), status, flowVersion } as OriginState;
    const input = { kind: 'event', event: envelope.type, flowVersion } as const;
    return decideOrigin(declaration, state, input).action !== 'skip';
  });
  if (unheard.length === 0) return;
  await database.transaction(async (session) => {
    const unit = await Unit.open(setup, session, unheard);
    for (const each of unheard) unit.tasks.put(unit.tasks.draft(each, 'event', each.envelope), each.record);
    unit.flush();
  });
}
