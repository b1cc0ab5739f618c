import { event, type EventType, flow, type Origin, type Participant, participant } from '@quadrille/core';

/** The saga whose `cancel.run` throws, after its writes. */
export const FAILS_TO_CANCEL = 'half';

interface Job {
  readonly isRefused: boolean;
}

/** What the participant's handlers do in their transactions. */
export interface Acts<Tx> {
  mark(tx: Tx, name: string): Promise<void>;
  onCancel(tx: Tx, sagaId: string): Promise<void>;
}

export interface Jobs<Tx> {
  readonly worker: Participant<Acts<Tx>, Tx>;
  /** Its one step leaves a mark, and then succeeds or refuses. */
  readonly job: Origin<Job>;
}

function jobEvent(name: string): EventType<Job> {
  return event(`job.${name}`, { type: 'record', name, fields: [{ name: 'isRefused', type: 'boolean' }] });
}

export function jobs<Tx>(): Jobs<Tx> {
  const [starts, succeeds, refuses] = [jobEvent('begun'), jobEvent('done'), jobEvent('refused')];
  const ends = { completes: jobEvent('completed'), cancels: jobEvent('cancelled') };
  const jobFlow = flow('job', { version: 1, starts, ...ends });
  const worker = participant<Acts<Tx>, Tx>('worker');

  worker.step(jobFlow, 'work', {
    on: starts,
    succeeds,
    refuses,
    async run({ tx, sagaId, data, deps, succeed, refuse }) {
      await deps.mark(tx, `${sagaId} ran`);
      return data.isRefused ? refuse(data) : succeed(data);
    },
  });

  const job = worker.origin(jobFlow, {
    complete: { on: succeeds, run: () => ({ isRefused: false }) },
    cancel: {
      on: [refuses],
      deadline: '1h',
      async run({ tx, sagaId, deps }) {
        await deps.onCancel(tx, sagaId);
        if (sagaId === FAILS_TO_CANCEL) throw new Error('On purpose.');
        return { isRefused: true };
      },
    },
  });
  return { worker, job };
}
