import type { Sagas } from '../../declare/sagas.ts';
import { readClock } from '../../store/states.ts';
import { SagaSpan } from '../../telemetry/tracing.ts';
import { requireSagaId } from '../../wire/envelope.ts';
import { beginSagas } from './begin.ts';
import { originOf } from './calls.ts';
import { grouped } from './grouped.ts';
import { Output, publishable } from '../unit/output.ts';
import { oneForEach } from '../runners/action.ts';
import type { Setup } from '../setup.ts';
import { type TransactionOptions, transactionsOf } from './transactions.ts';

/** What application code can ask of the engine. */
export function sagasOf<Tx>(
  setup: Setup<Tx>,
  { groupCommit, ...options }: TransactionOptions & { readonly groupCommit: boolean },
): Sagas<Tx> {
  const { database, definition, callsIn } = setup;
  const transaction = transactionsOf(setup, options);

  return {
    transaction,
    grouped: (work) =>
      grouped(
        (items, traceparents) =>
          transaction(async (tx) =>
            oneForEach(await work(tx, items, traceparents), items, 'The work given to grouped()'),
          ),
        groupCommit,
        setup.timers,
      ),
    beginMany: async (tx, origin, sagas) =>
      beginSagas(setup, database.join(tx), originOf(setup, origin), sagas),
    begin: (tx, origin, sagaId, data) => callsIn(tx).begin(origin, sagaId, data),
    cancel: (tx, origin, sagaId, reason) => callsIn(tx).cancel(origin, sagaId, reason),
    statusOf: (tx, origin, sagaId) => callsIn(tx).statusOf(origin, sagaId),
    resolve: (tx, step, sagaId, decide) => callsIn(tx).resolve(step, sagaId, decide),
    answer: (tx, step, sagaId, decide) => callsIn(tx).answer(step, sagaId, decide),

    async publish(tx, event, key, data) {
      const own = publishable(definition, event);
      requireSagaId(key);
      const session = database.join(tx);
      // With no saga to go by, `from: 'now'` and pruning compare this with their databases' clocks.
      const time = await readClock(session);
      const output = new Output(setup, session);
      const span = new SagaSpan(`${definition.name} publish ${event.name}`, 'active', {});
      output.emit(
        own,
        key,
        data,
        { time, traceparent: span.traceparent, tracestate: span.tracestate },
        false,
      );
      output.flush();
      await session.drain();
      span.end('publish');
    },
  };
}
