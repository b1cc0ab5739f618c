import type { SagaCalls } from '../../declare/calls.ts';
import type { Handler } from '../../declare/definition.ts';
import type { Ending } from '../../declare/origin.ts';
import { type Outcome, verdicts } from '../../declare/outcome.ts';
import { QuadrilleError, Unavailable } from '../../errors.ts';
import { IN_RECOVERY } from '../unit/standing.ts';
import { requireSagaId, storable } from '../../wire/envelope.ts';
import { startSpan } from '../apply/admit.ts';
import { beginSagas } from './begin.ts';
import { inNestedUnit } from '../apply/in-unit.ts';
import { type Job, workOf } from '../job.ts';
import { planOrigin } from '../runners/origin.ts';
import { carryOut } from '../runners/action.ts';
import type { Setup } from '../setup.ts';
import { applyOutcome } from '../runners/step/forward.ts';
import { type StepDetail, StepRow } from '../runners/step/row.ts';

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

/** What users' code can do to sagas in its transaction, whether that code is a handler or the application. */
export function callsIn<Tx>(setup: Setup<Tx>, tx: Tx): SagaCalls {
  return {
    async begin(origin, sagaId, data) {
      const session = setup.database.join(tx);
      return (await beginSagas(setup, session, handlerOf(setup, origin), [{ sagaId, data }]))[0] === true;
    },

    async cancel(origin, sagaId, reason) {
      const handler = handlerOf(setup, origin);
      const job: Job = { sagaId, handler: handler.name, kind: 'deadline' };
      requireSagaId(sagaId);
      return inNestedUnit(setup, setup.database.join(tx), job, async (unit, holder) => {
        const status = unit.state(job)?.status;
        if (!status && unit.standing?.recovering) throw new Unavailable(IN_RECOVERY);
        if (!status) {
          const message = `No saga of "${handler.name}" has the id ${JSON.stringify(sagaId)}.`;
          throw new QuadrilleError('UNKNOWN_SAGA', message);
        }
        if (holder && status === 'running') {
          if (workOf(handler, holder.job) === 'cancel') return 'cancelled';
          // It has not ended until `complete.run` returns, so that is too late.
          holder.unit.mayBeOverruled = true;
        }
        startSpan(unit, handler, job);
        const plan = planOrigin(unit, handler, job, { cause: 'request', reason: storable(reason) });
        unit.report(job, 'cancel', await carryOut(unit, job, plan));
        return unit.state(job)?.status as Ending;
      });
    },

    async resolve(step, sagaId, decide) {
      const handler = handlerOf(setup, step);
      const key: Job = { sagaId, handler: handler.name, kind: 'timeout' };
      requireSagaId(sagaId);
      return inNestedUnit(setup, setup.database.join(tx), key, async (unit, holder) => {
        const job: Job = { ...key, kind: 'event', envelope: unit.state<StepDetail>(key)?.detail?.trigger };
        const row = new StepRow(unit, handler, job);
        const { status } = row.state;
        if (status === 'idle') {
          const message = `Step "${handler.name}" has not run for saga ${JSON.stringify(sagaId)}. Try again once it is waiting.`;
          throw new QuadrilleError('NOT_WAITING_YET', message);
        }
        // Users' code runs for a step that waits or calls only as that comes to an end.
        if (holder || (status !== 'waiting' && status !== 'calling')) return 'too-late';
        startSpan(unit, handler, job);
        const verdict = await decide({ ...verdicts, data: row.data() } as Parameters<typeof decide>[0]);
        unit.report(job, 'run', await applyOutcome(row, verdict as Outcome));
        return 'applied';
      });
    },
  };
}
