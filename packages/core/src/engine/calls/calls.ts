import type { Session } from '../../database/session.ts';
import type { AskKey, SagaCalls } from '../../declare/calls.ts';
import { type AnyOriginHandler, type Handler, isOrigin } from '../../declare/definition.ts';
import { QuadrilleError, Unavailable } from '../../errors.ts';
import { modelOf } from '../../kinds/kinds.ts';
import { readAsks } from '../../store/asks.ts';
import { isAskId, requireSagaId, storable } from '../../wire/envelope.ts';
import { inNestedUnit } from '../apply/in-unit.ts';
import type { Job } from '../job.ts';
import type { Decide, Give } from '../runners/runner.ts';
import { runnerOf } from '../runners/runners.ts';
import type { Setup } from '../setup.ts';
import { IN_RECOVERY } from '../unit/standing.ts';
import { beginSagas } from './begin.ts';
import { readStatus } from './status.ts';

interface Reference {
  readonly kind: string;
  readonly participant: string;
  readonly name: string;
}

/** What users' code can do to sagas in its transaction, whether that code is a handler or the application. */
export function callsIn<Tx>(setup: Setup<Tx>, tx: Tx): SagaCalls {
  return {
    async begin(origin, sagaId, data) {
      const session = setup.database.join(tx);
      return (await beginSagas(setup, session, originOf(setup, origin), [{ sagaId, data }]))[0] === true;
    },

    async cancel(origin, sagaId, reason) {
      const handler = originOf(setup, origin);
      const job: Job = { sagaId, handler: handler.name, kind: 'deadline' };
      requireSagaId(sagaId);
      const answer = await inNestedUnit(setup, setup.database.join(tx), job, async (unit, holder) => {
        if (!unit.state(job)) {
          if (unit.standing?.recovering) throw new Unavailable(IN_RECOVERY);
          const message = `No saga of "${handler.name}" has the id ${JSON.stringify(sagaId)}.`;
          throw new QuadrilleError('UNKNOWN_SAGA', message);
        }
        unit.startSpan(handler, job);
        return runnerOf(handler).cancel?.(unit, job, { cause: 'request', reason: storable(reason) }, holder);
      });
      return answer as never;
    },

    async statusOf(origin, sagaId) {
      requireSagaId(sagaId);
      return (await readStatus(setup, setup.database.join(tx), originOf(setup, origin), sagaId)) as never;
    },

    async resolve(step, which, decide) {
      const handler = handlerOf(setup, step);
      const runner = handler && runnerOf(handler);
      const resolve = runner?.resolve?.bind(runner);
      if (!handler || !resolve) throw foreign(setup, step);
      const session = setup.database.join(tx);
      const key = await keyFor(setup, session, handler, asKey(which));
      const job: Job = { ...key, handler: handler.name, kind: 'timeout' };
      return inNestedUnit(setup, session, job, (unit, holder) =>
        resolve(unit, job, decide as Decide, holder),
      );
    },

    async answer(step, which, decide) {
      const handler = handlerOf(setup, step);
      const runner = handler && runnerOf(handler);
      const answer = runner?.answer?.bind(runner);
      if (!handler || !answer) throw foreign(setup, step);
      const job: Job = { ...namedKey(handler, asKey(which)), handler: handler.name, kind: 'answer' };
      return inNestedUnit(setup, setup.database.join(tx), job, (unit, holder) =>
        answer(unit, job, decide as Give, holder),
      );
    },
  };
}

function asKey(which: string | AskKey): AskKey {
  return typeof which === 'object' && which ? which : { sagaId: which };
}

export function originOf<Tx>(setup: Setup<Tx>, origin: Reference): AnyOriginHandler {
  const handler = handlerOf(setup, origin);
  if (isOrigin(handler)) return handler;
  throw foreign(setup, origin);
}

function handlerOf<Tx>({ definition }: Setup<Tx>, { participant, name }: Reference): Handler | undefined {
  return participant === definition.name ? definition.handlers.get(name) : undefined;
}

function foreign<Tx>({ definition }: Setup<Tx>, { kind, participant, name }: Reference): QuadrilleError {
  return new QuadrilleError(
    'INVALID_DECLARATION',
    `The ${kind} "${name}" of "${participant}" is not part of "${definition.name}". Use the participant that declared it.`,
  );
}

/** A step that serves a command may have several asks of one saga. Where it has one, the saga's id is enough. */
async function keyFor<Tx>(
  { definition }: Setup<Tx>,
  session: Session<Tx>,
  { name, declaration }: Handler,
  { sagaId, ask }: AskKey,
): Promise<AskKey> {
  requireSagaId(sagaId);
  if (!modelOf(declaration).serves) return { sagaId };
  if (ask !== undefined && isAskId(ask)) return { sagaId, ask };
  const asks = await readAsks(session, definition.name, { sagaId, handler: name });
  if (ask === undefined && asks.length <= 1) return { sagaId, ask: asks[0] };
  const known = asks.slice(0, 5).join(', ') + (asks.length > 5 ? ' and more' : '');
  throw new QuadrilleError(
    'INVALID_SAGA_ID',
    `Step "${name}" has these asks of saga ${JSON.stringify(sagaId)}: ${known || 'none'}. Name one, as { sagaId, ask }.`,
  );
}

/** An ask that has yet to come cannot be looked up. It is required even if it has come, or only a race would show the mistake. */
function namedKey({ name, declaration }: Handler, { sagaId, ask }: AskKey): AskKey {
  requireSagaId(sagaId);
  if (!modelOf(declaration).serves) return { sagaId };
  if (ask !== undefined && isAskId(ask)) return { sagaId, ask };
  throw new QuadrilleError(
    'INVALID_SAGA_ID',
    `Step "${name}" serves a command, so an answer must name its ask as the plan does: { sagaId, ask: 'review' }, or 'review/0' in a branch.`,
  );
}
