import type { Queryable } from '../../database/session.ts';
import { type Job, jobsOf } from '../job.ts';
import { runnerOf } from '../runners/runners.ts';
import type { Setup } from '../setup.ts';
import { keyOf } from '../unit/task-board.ts';

/**
 * A saga's ending names no ask, so a served step would need a task for each of its asks. Most sagas
 * ask it once. This gives a stand-in for each such job, under the key of that ask.
 */
export async function standInsFor<Tx>(
  { definition }: Setup<Tx>,
  database: Queryable,
  jobs: readonly Job[],
): Promise<Map<Job, Job>> {
  const standIns = new Map<Job, Job>();
  for (const handler of definition.handlers.values()) {
    const runner = runnerOf(handler);
    if (!runner.soleAsksOf) continue;
    const own = jobsOf(handler, jobs);
    const asks = await runner.soleAsksOf(database, definition.name, own);
    // A unit can decide only once for each key.
    const taken = new Set(own.map(keyOf));
    for (const [job, ask] of asks) if (!taken.has(keyOf({ ...job, ask }))) standIns.set(job, { ...job, ask });
  }
  return standIns;
}
