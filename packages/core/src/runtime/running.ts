import type { Transaction } from '../declare/handler.ts';
import type { Ending, Origin } from '../declare/origin.ts';
import type { Sagas } from '../declare/sagas.ts';

export interface Health {
  readonly ready: boolean;
  /** What is keeping work from flowing, in words for an operator. */
  readonly problems: readonly string[];
}

export interface RunningParticipant<Tx = Transaction> extends Sagas<Tx> {
  /** Waits for a saga to end, on any instance. Undefined if `signal` aborts or the participant stops first. */
  waitForEnding(
    origin: Origin<unknown, string>,
    sagaId: string,
    signal?: AbortSignal,
  ): Promise<Ending | undefined>;
  health(): Health;
  /** Finishes the work in hand, publishes what it can, commits offsets and disconnects. */
  stop(): Promise<void>;
}
