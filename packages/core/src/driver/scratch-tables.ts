import type { Queryable } from '../database/session.ts';
import type { Key } from '../store/states.ts';

const NEVER = `timestamptz '3000-01-01'`;

const CLEAR = `
  select string_agg(format('delete from quadrille.%I', tablename), '; ') as script from pg_tables
  where schemaname = 'quadrille' and tablename <> 'migrations'`;

const FORGET_SAGAS = `
  with states as (delete from quadrille.states where participant = $1 and saga_id = any($2) returning saga_id),
    inbox as (delete from quadrille.inbox where participant = $1 and saga_id = any($2) returning saga_id)
  select count(*)::int as sagas from (table states union table inbox) as known`;

const FORGET_WORK = `
  with tasks as (delete from quadrille.tasks), outbox as (delete from quadrille.outbox),
    suspects as (delete from quadrille.suspects), runs as (delete from quadrille.runs)
  update quadrille.participants set pruned_before = null`;

const SHELVE = `
  with deadlines as (update quadrille.states set deadline = null where deadline is not null and participant = $1)
  update quadrille.tasks set due_at = ${NEVER}
  where participant = $1 and status = 'pending' and due_at < ${NEVER}
    and (cause is not null or kind = 'timeout' or (kind = 'call' and handler = any($2)))`;

const UNSHELVE_CALL = `
  update quadrille.tasks set due_at = quadrille.now()
  where (participant, handler, saga_id) = ($1, $2, $3) and kind = 'call' and status = 'pending'`;

const SET_FLOW_VERSION =
  'update quadrille.states set flow_version = $4 where (participant, handler, saga_id) = ($1, $2, $3)';

/** What tests and replays may do to Quadrille's tables. Each would break the guarantees in a live database. */
export class ScratchTables {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  /** Makes deadlines, retries and leases go by the time that this query selects. */
  async useClock(query: string): Promise<void> {
    await this.#database.query(
      `create or replace function quadrille.now() returns timestamptz language sql stable as $clock$ ${query} $clock$`,
    );
  }

  /** SQL that leaves the tables as the migrations did. */
  async clearingScript(): Promise<string> {
    const [row] = await this.#database.query<{ script: string }>(CLEAR);
    return row?.script ?? '';
  }

  /** Lets these sagas run again. Returns how many of them the participant knew. */
  async forgetSagas(participant: string, sagaIds: readonly string[]): Promise<number> {
    const [row] = await this.#database.query<{ sagas: number }>(FORGET_SAGAS, [participant, sagaIds]);
    return row?.sagas ?? 0;
  }

  /** Drops all that a copy's participants had yet to do, and their pruning horizons. */
  async forgetWork(): Promise<void> {
    await this.#database.query(FORGET_WORK);
  }

  /** Puts off for ever what only time would bring: deadlines, timeouts and retries. Also the calls of `callers`. */
  async shelve(participant: string, callers: readonly string[]): Promise<void> {
    await this.#database.query(SHELVE, [participant, callers]);
  }

  async unshelveCall(participant: string, { handler, sagaId }: Key): Promise<void> {
    await this.#database.query(UNSHELVE_CALL, [participant, handler, sagaId]);
  }

  /** Makes it look as if another release had begun the saga. */
  async setFlowVersion(participant: string, { handler, sagaId }: Key, version: number): Promise<void> {
    await this.#database.query(SET_FLOW_VERSION, [participant, handler, sagaId, version]);
  }
}
