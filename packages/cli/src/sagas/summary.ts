import type { SagaView } from '@quadrille/core/internal/observe';
import { isoTime } from '../terminal/times.ts';

/** A saga without its timeline, as `--json` prints it. */
export function summaryJson(id: string, saga: SagaView): object {
  const { flow, status, ending, reason, startedAt, endedAt } = saga;
  return {
    id,
    flow,
    status,
    ending,
    reason,
    startedAt: isoTime(startedAt),
    endedAt: endedAt && isoTime(endedAt),
    waitingOn: saga.waitingOn.map(({ participant, handler, event, work, since }) => {
      return { participant, handler, event, work, since: isoTime(since) };
    }),
    problems: saga.problems.map(({ state, participant, handler, work, cause, attempts, deadLetterId }) => {
      return { state, participant, handler, work, cause, attempts, deadLetterId };
    }),
  };
}
