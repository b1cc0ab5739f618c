import type { Queryable } from '../../database/session.ts';
import type { AnyOriginHandler } from '../../declare/definition.ts';
import type { EventType } from '../../declare/event.ts';
import type { SagaStatus } from '../../declare/status.ts';
import { Unavailable } from '../../errors.ts';
import { readSnapshot } from '../../store/states.ts';
import { UnreadableRecord } from '../../wire/codec.ts';
import { readEvent } from '../../wire/read-event.ts';
import type { Result } from '../runners/ending.ts';
import { runnerOf } from '../runners/runners.ts';
import type { Setup } from '../setup.ts';
import { readStanding } from '../unit/standing.ts';

const IN_DOUBT =
  'The database may have been restored, so nothing is sure of this saga until the endings on the topics have been read.';

export async function readStatus<Tx>(
  setup: Setup<Tx>,
  session: Queryable,
  origin: AnyOriginHandler,
  sagaId: string,
): Promise<SagaStatus> {
  const keys = [{ sagaId, handler: origin.name }];
  // In this order, so that a row from the middle of a recovery cannot pass for one from after it.
  const [standing, { states }] = await Promise.all([
    readStanding(setup, session, keys),
    readSnapshot(session, setup.definition.name, keys),
  ]);
  const [row] = states;
  if (row?.status === 'running')
    return { state: 'running', phase: 'forward', ...runnerOf(origin).phaseOf?.(row) };
  if (standing?.recovering) throw new Unavailable(IN_DOUBT);
  if (!row) return { state: 'unknown' };

  const result = (row.detail ?? {}) as Result;
  const { completes, cancels } = origin.flow;
  return row.status === 'completed'
    ? { state: 'completed', data: await dataOf(setup, session, completes, result) }
    : { state: 'cancelled', data: await dataOf(setup, session, cancels, result), reason: result.reason };
}

async function dataOf<Tx>(
  { schemas, registry }: Setup<Tx>,
  session: Queryable,
  event: EventType,
  { data, published }: Result,
): Promise<unknown> {
  if (data) {
    await schemas.load(session, [data[0]]);
    return schemas.read(event, data);
  }
  try {
    return published && (await readEvent(registry, event, Buffer.from(published, 'base64')));
  } catch (error) {
    // An ending that was taken from the topics holds, whatever its value is.
    if (error instanceof UnreadableRecord) return undefined;
    throw error;
  }
}
