import type { Session } from '../database/session.ts';
import type { Handler } from '../declare/definition.ts';
import type { Ending } from '../declare/origin.ts';
import { type Outcome, verdicts } from '../declare/outcome.ts';
import { QuadrilleError, Unavailable } from '../errors.ts';
import { IN_RECOVERY } from '../recovery/hold.ts';
import type { Sagas } from '../runtime/running.ts';
import { SagaSpan } from '../telemetry/tracing.ts';
import { requireSagaId, storable } from '../wire/envelope.ts';
import { startSpan } from './admit.ts';
import { beginSagas } from './begin.ts';
import { openUnit } from './group.ts';
import { grouped } from './grouped.ts';
import type { Job } from './job.ts';
import { planOrigin } from './origin.ts';
import { Output } from './output.ts';
import { carryOut, oneForEach } from './plan.ts';
import type { Setup } from './setup.ts';
import { applyOutcome } from './step-outcome.ts';
import { type StepDetail, StepRow } from './step-row.ts';
import { transactionsOf } from './transactions.ts';
import type { Unit } from './unit.ts';

interface Reference<Kind> {
  readonly kind: Kind;
  readonly participant: string;
  readonly name: string;
}

export function handlerOf<Tx, Kind extends Handler['kind']>(
  { definition }: Setup<Tx>,
  { kind, participant, name }: Reference<Kind>,
): Extract<Handler, { kind: Kind }> {
  const handler = participant === definition.name ? definition.handlers.get(name) : undefined;
  if (handler?.kind === kind) return handler as Extract<Handler, { kind: Kind }>;
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `The ${kind} "${name}" of "${participant}" is not part of "${definition.name}". Use the participant that declared it.`,
  );
}

/** What application code can ask of the engine. */
export function sagasOf<Tx>(
  setup: Setup<Tx>,
  { groupCommit = false, maxTransactions = Infinity } = {},
): Sagas<Tx> {
  const { database, definition } = setup;
  const transaction = transactionsOf(setup, maxTransactions);

  async function inUnit<Result>(
    session: Session<Tx>,
    job: Job,
    work: (unit: Unit<Tx>) => Promise<Result>,
  ): Promise<Result> {
    requireSagaId(job.sagaId);
    const unit = await openUnit(setup, session, [job]);
    const result = await work(unit);
    unit.flush();
    await session.drain();
    return result;
  }

  const beginMany: Sagas<Tx>['beginMany'] = async (tx, origin, sagas) =>
    beginSagas(setup, database.join(tx), handlerOf(setup, origin), sagas);

  return {
    transaction,
    grouped: (work) =>
      grouped(
        (items) =>
          transaction(async (tx) => oneForEach(await work(tx, items), items, 'The work given to grouped()')),
        groupCommit,
      ),
    beginMany,
    begin: async (tx, origin, sagaId, data) => (await beginMany(tx, origin, [{ sagaId, data }]))[0] === true,

    async cancel(tx, origin, sagaId, reason) {
      const handler = handlerOf(setup, origin);
      const job: Job = { sagaId, handler: handler.name, kind: 'deadline' };
      return inUnit(database.join(tx), job, async (unit) => {
        if (!unit.state(job)) {
          if (unit.standing?.recovering) throw new Unavailable(IN_RECOVERY);
          throw new QuadrilleError(
            'UNKNOWN_SAGA',
            `No saga of "${handler.name}" has the id ${JSON.stringify(sagaId)}.`,
          );
        }
        startSpan(unit, handler, job);
        const plan = planOrigin(unit, handler, job, { cause: 'request', reason: storable(reason) });
        unit.report(job, 'cancel', await carryOut(unit, job, plan));
        return unit.state(job)?.status as Ending;
      });
    },

    async resolve(tx, step, sagaId, decide) {
      const handler = handlerOf(setup, step);
      const key: Job = { sagaId, handler: handler.name, kind: 'timeout' };
      return inUnit(database.join(tx), key, async (unit) => {
        const job: Job = { ...key, kind: 'event', envelope: unit.state<StepDetail>(key)?.detail?.trigger };
        const row = new StepRow(unit, handler, job);
        if (row.state.status === 'idle') {
          const message = `Step "${handler.name}" has not run for saga ${JSON.stringify(sagaId)}. Try again once it is waiting.`;
          throw new QuadrilleError('NOT_WAITING_YET', message);
        }
        if (row.state.status !== 'waiting' && row.state.status !== 'calling') return 'too-late';
        startSpan(unit, handler, job);
        const verdict = await decide({ ...verdicts, data: row.data() } as Parameters<typeof decide>[0]);
        unit.report(job, 'run', await applyOutcome(row, verdict as Outcome));
        return 'applied';
      });
    },

    async publish(tx, event, key, data) {
      if (!definition.publishes.some(({ name }) => name === event.name)) {
        const message = `"${definition.name}" published "${event.name}". List that event in the participant's "publishes".`;
        throw new QuadrilleError('INVALID_DECLARATION', message);
      }
      requireSagaId(key);
      const session = database.join(tx);
      const output = new Output(setup, session);
      const span = new SagaSpan(`${definition.name} publish ${event.name}`, 'active', {});
      output.emit(
        definition.events.get(event.name) ?? event,
        key,
        data,
        { traceparent: span.traceparent },
        false,
      );
      output.flush();
      await session.drain();
      span.end('publish');
    },
  };
}
