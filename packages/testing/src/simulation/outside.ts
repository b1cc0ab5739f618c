import { type CallContext, Unavailable } from '@quadrille/core';
import { timingOf } from '@quadrille/core/internal/driver';
import { messageOf } from '@quadrille/core/internal/text';
import type { Chore, Violation } from './moves.ts';
import { sagaInWords } from './narrate.ts';
import { INJECTED, type Saboteur } from './saboteur.ts';

export type Handler = Parameters<typeof timingOf>[0];

export type Purpose = 'call' | 'lookup' | 'reverse';

/** A request that the other side got and answered, whether or not the answer came back. */
export interface Request {
  readonly handler: string;
  readonly sagaId: string;
  readonly ask: string | undefined;
  readonly tick: number;
  readonly purpose: Purpose;
  readonly idempotencyKey: string;
  readonly succeeded: boolean;
}

interface Hooks {
  readonly saboteur: Saboteur;
  readonly tick: () => number;
  readonly add: (chore: Chore) => void;
  /** Makes the request in hand take until then. */
  readonly lastUntil: (time: number) => void;
  readonly report: (violation: Violation) => void;
}

/** The network between effects and users' fakes, which loses and delays what passes through it. */
export class Outside {
  readonly requests: Request[] = [];
  readonly #hooks: Hooks;

  constructor(hooks: Hooks) {
    this.#hooks = hooks;
  }

  between<Context extends CallContext<unknown>, Answer>(
    id: string,
    handler: Handler,
    purpose: Purpose,
    ask: (context: Context) => Promise<Answer>,
  ): (context: Context) => Promise<Answer> {
    const { saboteur, add, lastUntil, report } = this.#hooks;
    const arrive = async (context: Context): Promise<Answer> => {
      const { sagaId, idempotencyKey } = context;
      const answer = await ask(context);
      const succeeded = outcomeOf(answer) === 'succeeded';
      this.requests.push({
        handler: id,
        sagaId,
        ask: context.ask,
        tick: this.#hooks.tick(),
        purpose,
        idempotencyKey,
        succeeded,
      });
      return answer;
    };
    return async (context) => {
      const expiresAt = context.expiresAt.getTime();
      saboteur.maybeFail();
      const late = purpose === 'call' && saboteur.strikes('late-request');
      if (late) {
        add({
          name: `the late call of ${id} for ${sagaInWords(context)} reaches the other side`,
          by: expiresAt + timingOf(handler).settleMs,
          // The other side may well refuse it, and nobody is listening.
          run: () => arrive(context).catch(() => {}),
        });
      }
      if (late || saboteur.strikes('lost-request')) {
        lastUntil(expiresAt);
        throw new Error(`${INJECTED}: no answer in time.`);
      }
      const answer = await arrive(context).catch((error: unknown) => {
        const message = `The ${purpose} of ${id} threw for ${context.sagaId}: ${messageOf(error)}`;
        if (!(error instanceof Unavailable)) report({ rule: 'threw', subject: id, message });
        throw error;
      });
      if (saboteur.strikes('lost-reply')) throw new Error(`${INJECTED}: the reply was lost.`);
      return answer;
    };
  }
}

export function outcomeOf(result: unknown): string | undefined {
  return (result as { outcome?: string } | null | undefined)?.outcome;
}
