import { createHash } from 'node:crypto';
import type { Handler } from '../../declare/definition.ts';
import { milliseconds } from '../../declare/duration.ts';
import { QuadrilleError, Unavailable } from '../../errors.ts';
import { modelOf } from '../../kinds/kinds.ts';
import type { Answer, Job, Purpose } from '../job.ts';
import type { Effect, Trip } from '../runners/runner.ts';
import { runnerOf } from '../runners/runners.ts';
import type { Setup } from '../setup.ts';
import { contextOf, type Unit } from '../unit/unit.ts';

/** One trip to the outside world, with all that it needs read from the database beforehand. */
export interface Errand {
  readonly purpose: Purpose;
  /** On the database's clock. */
  readonly askedAt: number;
  readonly timeoutMs: number;
  readonly idempotencyKey: string;
  readonly go: Trip;
}

/** Only a handler that can have an effect is ever given a call or a reversal. */
export function effectOf(handler: Handler): Effect {
  return runnerOf(handler).effect as Effect;
}

export function timingOf(handler: Handler): { timeoutMs: number; settleMs: number } {
  const { timeout = '10s', settle = '30s' } = runnerOf(handler).effect?.timing ?? {};
  return { timeoutMs: milliseconds(timeout), settleMs: milliseconds(settle) };
}

export function errandOf<Tx>(unit: Unit<Tx>, handler: Handler, job: Job, purpose: Purpose): Errand {
  const go = effectOf(handler).trip(unit, job, purpose);
  if (!go) {
    const message = `"${handler.name}" has a saga that needs its "effect.${purpose}", which is gone. Declare it again.`;
    throw new QuadrilleError('INVALID_DECLARATION', message);
  }
  const perEvent = modelOf(handler.declaration).once === 'per-event';
  // Sagas in flight depend on this recipe, so it can never change.
  const parts = [
    unit.setup.definition.name,
    handler.name,
    job.sagaId,
    perEvent ? job.envelope?.id : '',
    job.kind,
    ...(job.ask ? [job.ask] : []),
  ];
  const idempotencyKey = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
  return { purpose, askedAt: unit.now, timeoutMs: timingOf(handler).timeoutMs, idempotencyKey, go };
}

/**
 * Runs an errand, and never throws. `elapsedMs` has passed since its lease began. `onLate` gets a
 * verdict that comes after the timeout.
 */
export function runErrand<Tx>(
  setup: Setup<Tx>,
  job: Job,
  { purpose, askedAt, timeoutMs, idempotencyKey, go }: Errand,
  elapsedMs: number,
  onLate: (answer: Answer) => void,
): Promise<Answer> {
  const expired = (): Answer => {
    const error = new QuadrilleError('TIMED_OUT', `The ${purpose} had no answer within ${timeoutMs} ms.`);
    return { kind: 'error', from: purpose, error };
  };
  // An instance that was frozen past its lease must not call now: another may have asked already.
  // Nothing was sent, so its outcome is not unknown, and no attempt is spent.
  if (elapsedMs >= timeoutMs) {
    const error = new Unavailable(
      `The ${purpose} was not made, because its time ran out before it could begin.`,
    );
    return Promise.resolve({ kind: 'error', from: purpose, error });
  }

  const expiry = new AbortController();
  const expiresAt = new Date(askedAt + timeoutMs);
  const context = { ...contextOf(setup, job), idempotencyKey, signal: expiry.signal, expiresAt };
  const trip = async (): Promise<Answer> => {
    const verdict = await (job.span ? job.span.around(() => go(context)) : go(context));
    if (purpose === 'reverse') return { kind: 'reversed' };
    return purpose === 'lookup' && !verdict ? { kind: 'not-found', askedAt } : { kind: 'verdict', verdict };
  };
  return new Promise((resolve) => {
    const cancel = setup.timers.after(timeoutMs - elapsedMs, () => {
      resolve(expired());
      expiry.abort();
    });
    void trip()
      .catch((error: unknown): Answer => ({ kind: 'error', from: purpose, error }))
      .then((answer) => {
        cancel();
        if (expiry.signal.aborted && answer.kind === 'verdict') onLate(answer);
        resolve(answer);
      });
  });
}
