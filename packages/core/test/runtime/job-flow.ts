import { event, flow, type Transaction } from '../../src/index.ts';

export function counted(name: string) {
  const fields = [{ name: 'n', type: 'int' }];
  return event<{ n: number }>(name, { type: 'record', name: name.replaceAll('.', '_'), fields });
}

export const Started = counted('job.started');
export const Worked = counted('job.worked');
export const Refused = counted('job.refused');
export const Undone = counted('job.undone');
export const Aborted = counted('job.aborted');
export const Completed = counted('job.completed');
export const Cancelled = counted('job.cancelled');
export const jobFlow = flow('job', { version: 1, starts: Started, completes: Completed, cancels: Cancelled });

export const migrations = new URL('migrations', import.meta.url);

/** The mark that a handler leaves. It counts only if its transaction committed. */
export async function write(tx: Transaction, sagaId: string, what: string) {
  await tx.query('insert into marks (saga_id, what) values ($1, $2)', [sagaId, what]);
}
