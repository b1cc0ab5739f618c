import { createHash } from 'node:crypto';
import type { ReactionHandler, StepHandler } from '../../declare/definition.ts';
import { milliseconds } from '../../declare/duration.ts';
import type { CallContext } from '../../declare/effect.ts';
import { verdicts } from '../../declare/outcome.ts';
import { QuadrilleError, Unavailable } from '../../errors.ts';
import type { Answer, Job } from '../job.ts';
import { received } from '../runners/reaction.ts';
import type { Setup } from '../setup.ts';
import { StepRow } from '../runners/step/row.ts';
import { contextOf, type Unit } from '../unit/unit.ts';

export type EffectHandler = StepHandler | ReactionHandler;
export type Purpose = 'call' | 'lookup' | 'reverse';

/** One trip to the outside world, with all that it needs read from the database beforehand. */
export interface Errand {
  readonly purpose: Purpose;
  /** On the database's clock. */
  readonly askedAt: number;
  readonly timeoutMs: number;
  readonly idempotencyKey: string;
  /** Resolves to the verdict, or to undefined when a lookup finds nothing. */
  readonly go: (context: CallContext<unknown>) => Promise<unknown>;
}

export function timingOf({ options }: EffectHandler): { timeoutMs: number; settleMs: number } {
  const { timeout = '10s', settle = '30s' } = options.effect ?? {};
  return { timeoutMs: milliseconds(timeout), settleMs: milliseconds(settle) };
}

export function errandOf<Tx>(unit: Unit<Tx>, handler: EffectHandler, job: Job, purpose: Purpose): Errand {
  const go =
    handler.kind === 'step' ? stepTrip(unit, handler, job, purpose) : reactionTrip(handler, job, purpose);
  if (!go) {
    const message = `"${handler.name}" has a saga that needs its "effect.${purpose}", which is gone. Declare it again.`;
    throw new QuadrilleError('INVALID_DECLARATION', message);
  }
  const perEvent = handler.kind === 'reaction' && handler.declaration.once === 'per-event';
  // Sagas in flight depend on this recipe, so it can never change.
  const parts = [
    unit.setup.definition.name,
    handler.name,
    job.sagaId,
    perEvent ? job.envelope?.id : '',
    job.kind,
  ];
  const idempotencyKey = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
  return { purpose, askedAt: unit.now, timeoutMs: timingOf(handler).timeoutMs, idempotencyKey, go };
}

function stepTrip<Tx>(
  unit: Unit<Tx>,
  handler: StepHandler,
  job: Job,
  purpose: Purpose,
): Errand['go'] | undefined {
  const row = new StepRow(unit, handler, job);
  const { effect } = handler.options;
  if (purpose === 'reverse') {
    const [reverse, result] = [effect?.reverse, row.result()];
    return reverse && ((context) => reverse({ ...context, ...result }));
  }
  const [ask, data] = [effect?.[purpose], row.data()];
  return ask && ((context) => ask({ ...context, ...verdicts, data }));
}

function reactionTrip({ options }: ReactionHandler, job: Job, purpose: Purpose): Errand['go'] | undefined {
  const ask = purpose === 'lookup' ? options.effect?.lookup : options.effect?.call;
  if (!ask || !job.envelope) return undefined;
  const event = received(job, job.envelope);
  return async (context) => {
    const result = await ask({ ...context, ...event });
    return purpose === 'call' || result ? true : undefined;
  };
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
