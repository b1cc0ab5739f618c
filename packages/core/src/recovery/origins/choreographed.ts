import type { OriginHandler } from '../../declare/definition.ts';
import type { Setup } from '../../engine/setup.ts';
import { Unit } from '../../engine/unit/unit.ts';
import { eventsOf } from '../../kinds/join.ts';
import { modelOf } from '../../kinds/kinds.ts';
import { decideOrigin, type OriginState } from '../../kinds/origin/decide.ts';
import { readSnapshot, type StateRow } from '../../store/states.ts';
import type { Amended, Recoverable, Sighting } from './recoverable.ts';

/** Its only request is the go-ahead, if it has a point of no return. */
export function choreographedOrigin(origin: OriginHandler): Recoverable {
  return {
    forgotten: { held: true },
    withRequest: (row) => withGoAhead(origin, row),
    awaited: origin.declaration.commit && {
      events: modelOf(origin.declaration).consumes,
      keep: (setup, sightings) => keepAwaited(setup, origin, sightings),
    },
  };
}

function withGoAhead({ declaration }: OriginHandler, row: StateRow): Amended | undefined {
  const detail = row.detail as Partial<OriginState> | undefined;
  if (detail?.goAhead) return undefined;
  const gates = eventsOf(declaration.commit?.on ?? []);
  const arrived = [...new Set([...(detail?.arrived ?? []), ...gates])].toSorted();
  return {
    row: { ...row, detail: { ...detail, arrived, goAhead: 'given' } },
    frames: new Map(),
    stopsDeadline: true,
  };
}

/**
 * Past its go-ahead a saga has no deadline, so an event that was read and then lost with the database
 * would strand it. Each event that would still move a saga is stored as a task.
 */
async function keepAwaited<Tx>(
  setup: Setup<Tx>,
  { declaration }: OriginHandler,
  events: readonly Sighting[],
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
