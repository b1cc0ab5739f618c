import pg from 'pg';

/** Sagas that the console has really tracked, to be copied. */
export interface Templates {
  readonly completed: string;
  readonly cancelled: string;
  readonly stuck: string;
}

export const STUCK_SAGAS = 400;

/** The id of the nth copy, as scattered as any UUID. */
export const ID_OF_N = 'md5(n::text)::uuid::text';

/**
 * Fills the console's tables with copies, one begun each second before now: a tenth cancelled, and
 * the oldest stuck. A saga's records lie far apart, as they do after a rebuild.
 */
export async function seed(
  databaseUrl: string,
  sagas: number,
  { completed, cancelled, stuck }: Templates,
): Promise<void> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    await client.query(
      `create temporary table copies as
       select ${ID_OF_N} collate "C" as id, n * interval '1 second' as age,
         case when n > $1::int - ${STUCK_SAGAS} then $4 when n % 10 = 0 then $3 else $2 end collate "C" as template
       from generate_series($1::int, 1, -1) n`,
      [sagas, completed, cancelled, stuck],
    );
    await client.query(`
      analyze copies;
      set maintenance_work_mem = '512MB';
      insert into console.sagas
        select copies.id, flow, status, ending, reason, started_at - age, ended_at - age, reached
        from copies join console.sagas on sagas.id = template;
      insert into console.holdups
        select id, flow, state, participant, handler, owes, cause, since - age, due_at - age
        from copies join console.holdups on saga_id = template;
      insert into console.dead_letters
        select copies.id, participant, handler, copies.id, copies.id, cause, time - age, note
        from copies join console.dead_letters on saga_id = template;
      alter table console.records drop constraint records_pkey`);
    const records = await client.query<{ saga_id: string; id: string }>(
      'select saga_id, id from console.records',
    );
    await client.query('create temporary table originals as table console.records');
    for (const record of records.rows) {
      await client.query(
        `insert into console.records select copies.id, originals.id, kind, body, payload
         from copies join originals on saga_id = template where saga_id = $1 and originals.id = $2`,
        [record.saga_id, record.id],
      );
    }
    await client.query('alter table console.records add primary key (saga_id, id)');
    await client.query('analyze');
  } finally {
    await client.end();
  }
}
