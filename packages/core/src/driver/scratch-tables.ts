import type { Queryable } from '../database/session.ts';
import type { Definition } from '../declare/definition.ts';
import { modelOf } from '../kinds/kinds.ts';
import { type Key, millisecondsOf, rowIdOf } from '../store/states.ts';

const NEVER = `timestamptz '3000-01-01'`;

const CLEAR = `
  select string_agg(format('delete from quadrille.%I', tablename), '; ') as script from pg_tables
  where schemaname = 'quadrille' and tablename <> 'migrations'`;

// A served step has a row for each ask, under the saga's id, a '#' and the ask. '$' is the next character.
const FORGET_SAGAS = `
  with states as (delete from quadrille.states where participant = $1 and saga_id = any($2) returning saga_id),
    asks as (
      delete from quadrille.states using unnest($2::text[]) as saga (id)
      where participant = $1 and handler = any($3) and saga_id > id || '#' and saga_id < id || '$' returning id
    ),
    inbox as (delete from quadrille.inbox where participant = $1 and saga_id = any($2) returning saga_id),
    parts as (delete from quadrille.plan_parts where participant = $1 and saga_id = any($2))
  select count(*)::int as sagas from (table states union table asks union table inbox) as known`;

const FORGET_WORK = `
  with tasks as (delete from quadrille.tasks), outbox as (delete from quadrille.outbox),
    suspects as (delete from quadrille.suspects), runs as (delete from quadrille.runs)
  update quadrille.participants set pruned_before = null`;

const SHELVE = `
  with deadlines as (update quadrille.states set deadline = null where deadline is not null and participant = $1)
  update quadrille.tasks set due_at = ${NEVER}
  where participant = $1 and status in ('pending', 'reserved') and due_at < ${NEVER}
    and (cause is not null or kind in ('timeout', 'remind') or kind = 'answer' and due_at > quadrille.now() or (kind = 'call' and handler = any($2)))`;

const UNSHELVE = `
  update quadrille.tasks set due_at = quadrille.now()
  where (participant, handler, saga_id) = ($1, $2, $3) and kind = $4 and status in ('pending', 'reserved')`;

// The wait begins anew, so that the time which a replay takes cannot make a later reminder due.
const SET_REMINDER = `
  update quadrille.tasks set reminder = json_build_object(
    'nth', coalesce($4::int, (reminder->>'nth')::int), 'waitingSince', ${millisecondsOf('quadrille.now()')})
  where (participant, handler, saga_id) = ($1, $2, $3) and kind = 'remind'`;

const MAKE_OVERDUE = `
  with timeout as (
    update quadrille.plan_parts set value = '0' where (participant, handler, saga_id, name) = ($1, $2, $3, 'due ' || $4)
  )
  update quadrille.states set saga_start = case when $4::text is null then to_timestamp(1) else quadrille.now() end
  where (participant, handler, saga_id) = ($1, $2, $3)`;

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
  async forgetSagas({ name, handlers }: Definition, sagaIds: readonly string[]): Promise<number> {
    const served = [...handlers.values()]
      .filter(({ declaration }) => modelOf(declaration).serves)
      .map((each) => each.name);
    const [row] = await this.#database.query<{ sagas: number }>(FORGET_SAGAS, [name, sagaIds, served]);
    return row?.sagas ?? 0;
  }

  /** Drops all that a copy's participants had yet to do, and their pruning horizons. */
  async forgetWork(): Promise<void> {
    await this.#database.query(FORGET_WORK);
  }

  /** Puts off for ever what only time would bring: deadlines, timeouts, reminders and retries. Also the calls of `callers`. */
  async shelve(participant: string, callers: readonly string[]): Promise<void> {
    await this.#database.query(SHELVE, [participant, callers]);
  }

  async unshelve(participant: string, key: Key, kind: 'call' | 'remind'): Promise<void> {
    await this.#database.query(UNSHELVE, [participant, key.handler, rowIdOf(key), kind]);
  }

  /** Makes this the reminder that a wait gives next. With no `nth`, it is the next in the list. */
  async setReminder(participant: string, key: Key, nth: number | undefined): Promise<void> {
    await this.#database.query(SET_REMINDER, [participant, key.handler, rowIdOf(key), nth ?? null]);
  }

  /** Makes a plan find that its deadline has passed, or with an `ask`, that this ask's timeout has. */
  async makeOverdue(participant: string, { handler, sagaId, ask }: Key): Promise<void> {
    await this.#database.query(MAKE_OVERDUE, [participant, handler, sagaId, ask ?? null]);
  }

  /** Makes it look as if another release had begun the saga. */
  async setFlowVersion(participant: string, { handler, sagaId }: Key, version: number): Promise<void> {
    await this.#database.query(SET_FLOW_VERSION, [participant, handler, sagaId, version]);
  }
}
