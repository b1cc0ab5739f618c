import type { Queryable } from '../database/session.ts';

/** Records a process's start. True if another is on record: one that crashed, or is still running. */
export async function startRun(database: Queryable, participant: string, runId: string): Promise<boolean> {
  const others = await database.query(
    `with started as (insert into quadrille.runs (id, participant) values ($2, $1) on conflict do nothing)
     select 1 from quadrille.runs where participant = $1 and id <> $2 limit 1`,
    [participant, runId],
  );
  return others.length > 0;
}

export async function endRun(database: Queryable, participant: string, runId: string): Promise<void> {
  await database.query(
    `with ended as (delete from quadrille.runs where id = $2)
     delete from quadrille.suspects where participant = $1 and run_id = $2`,
    [participant, runId],
  );
}

/** Once one process has lasted, earlier ones no longer suggest a crash loop. */
export async function forgetOldRuns(database: Queryable, participant: string, runId: string): Promise<void> {
  await database.query(
    `with stale as (delete from quadrille.suspects where participant = $1 and marked_at < quadrille.now() - interval '1 day')
     delete from quadrille.runs where participant = $1 and started_at < (select started_at from quadrille.runs where id = $2)`,
    [participant, runId],
  );
}

/** Marks these jobs, and returns those that it marked: all but those with `mostRuns` unfinished runs already. */
export async function markSuspects(
  database: Queryable,
  participant: string,
  runId: string,
  jobs: readonly string[],
  mostRuns: number,
): Promise<Set<string>> {
  const marked = await database.query<{ job: string }>(
    `insert into quadrille.suspects as old (participant, job, run_id)
     select $1, job, $2 from unnest($3::text[]) as job order by job
     on conflict (participant, job) do update set runs = old.runs + (old.run_id <> $2)::int, run_id = $2
     where old.runs < $4 returning job`,
    [participant, runId, jobs, mostRuns],
  );
  return new Set(marked.map((row) => row.job));
}

/** How many processes, this one included, have begun the job without finishing it. */
export async function countRun(
  database: Queryable,
  participant: string,
  runId: string,
  job: string,
): Promise<number> {
  const [row] = await database.query<{ runs: number }>(
    `insert into quadrille.suspects as old (participant, job, run_id) values ($1, $3, $2)
     on conflict (participant, job) do update set runs = old.runs + (old.run_id <> $2)::int, run_id = $2
     returning runs`,
    [participant, runId, job],
  );
  return row?.runs ?? 1;
}

export async function unmarkSuspects(
  database: Queryable,
  participant: string,
  jobs: readonly string[],
): Promise<void> {
  await database.query('delete from quadrille.suspects where participant = $1 and job = any($2)', [
    participant,
    jobs,
  ]);
}
