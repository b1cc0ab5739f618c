import type { SagaView } from '@quadrille/core/internal/observe';
import { isoTime } from '../terminal/times.ts';

/** A saga without its timeline, as `--json` prints it. */
export function summaryJson(id: string, saga: SagaView): object {
  const { flow, status, phase, ending, reason, startedAt, endedAt } = saga;
  return {
    id,
    flow,
    status,
    phase,
    ending,
    reason,
    startedAt: isoTime(startedAt),
    endedAt: endedAt && isoTime(endedAt),
    waitingOn: saga.waitingOn.map(({ participant, handler, event, ask, work, since }) => {
      return { participant, handler, event, ask, work, since: isoTime(since) };
    }),
    problems: saga.problems.map((problem) => {
      const { state, participant, handler, ask, work, cause, attempts, deadLetterId, undiscardable } =
        problem;
      return { state, participant, handler, ask, work, cause, attempts, deadLetterId, undiscardable };
    }),
    asks: saga.asks.size > 0 ? Object.fromEntries(saga.asks) : undefined,
  };
}
