import type { Queryable, Session } from '../database/session.ts';
import { type Count, countOf, forEachCount, Rows } from './rows.ts';

/** What Quadrille locks: one handler's part in one saga. */
export interface Key {
  readonly sagaId: string;
  readonly handler: string;
  /** For a step that serves a plan's command, which has a part for each ask. */
  readonly ask?: string;
}

export const ASK_MARK = '#';

/** The `saga_id` column. An ask is a part of it, since the tables' keys can never change. */
export function rowIdOf({ sagaId, ask }: Key): string {
  return ask ? sagaId + ASK_MARK + ask : sagaId;
}

/** Times are milliseconds since the epoch. */
export interface StateRow<Detail = unknown> extends Key {
  readonly status: string;
  readonly flowVersion: number;
  readonly sagaStart: number;
  readonly detail: Detail | undefined;
}

export function millisecondsOf(timestamp: string): string {
  return `(date_part('epoch', ${timestamp}) * 1000)`;
}

export function timestampOf(milliseconds: string): string {
  return `to_timestamp(${milliseconds}::float8 / 1000)`;
}

export async function readClock(database: Queryable): Promise<number> {
  const [row] = await database.query<{ now: number }>(
    `select floor(${millisecondsOf('quadrille.now()')}) as now`,
  );
  return Number(row?.now);
}

export function columnsOf(keys: readonly Key[]): [string[], string[]] {
  return [keys.map(rowIdOf), keys.map((key) => key.handler)];
}

export interface Snapshot {
  /** On the database's clock. */
  readonly now: number;
  readonly prunedBefore: number;
  /** The same for all statements of one transaction, and for no others. */
  readonly transaction: string;
  readonly states: StateRow[];
  /** The keys that have tasks, which few do. */
  readonly withTasks: Key[];
}

const TRANSACTION = `concat(pg_backend_pid(), ' ', (date_part('epoch', transaction_timestamp()) * 1e6)::bigint)`;
const snapshotOf = (states: string, withTasks: string): string => `
  select json_build_array(
    ${millisecondsOf('quadrille.now()')},
    (select ${millisecondsOf('pruned_before')} from quadrille.participants where name = $1),
    ${states}, ${withTasks}, ${TRANSACTION}
  )::text as snapshot`;
const stateAt = (n: string): string =>
  `json_build_array(${n}, status, flow_version, ${millisecondsOf('saga_start')}, detail)`;

// One JSON value, because parsing it is much cheaper than parsing a row for each saga. `offset 0`
// keeps each look-up an index probe, and the sub-selects hide the arrays' length, so that a prepared
// plan is kept and not made again for every small group.
const READ_MANY = `
  ${snapshotOf(`json_agg(${stateAt('n')}) filter (where status is not null)`, 'json_agg(n) filter (where has_tasks)')}
  from unnest((select $2::text[]), (select $3::text[])) with ordinality as k (saga_id, handler, n)
  left join lateral (
    select status, flow_version, saga_start, detail from quadrille.states s
    where s.saga_id = k.saga_id and s.participant = $1 and s.handler = k.handler offset 0
  ) as state on true
  left join lateral (
    select true as has_tasks from quadrille.tasks t
    where t.saga_id = k.saga_id and t.participant = $1 and t.handler = k.handler and t.status <> 'queued' limit 1
  ) as task on true`;

// Setting up the joins above would cost a lone event more than its look-ups do.
const OF_KEY = 'saga_id = $2 and participant = $1 and handler = $3';
const READ_ONE = snapshotOf(
  `(select json_build_array(${stateAt('1')}) from quadrille.states where ${OF_KEY})`,
  `(select '[1]'::json from quadrille.tasks where ${OF_KEY} and status <> 'queued' limit 1)`,
);

type SnapshotJson = [
  number,
  number | null,
  [number, string, number, number, unknown][] | null,
  number[] | null,
  string,
];

export async function readSnapshot(
  database: Queryable,
  participant: string,
  keys: readonly Key[],
): Promise<Snapshot> {
  const columns = columnsOf(keys);
  const [row] = await (keys.length === 1
    ? database.query<{ snapshot: string }>(READ_ONE, [participant, ...columns.flat()])
    : database.query<{ snapshot: string }>(READ_MANY, [participant, ...columns]));
  const [now, prunedBefore, states, withTasks, transaction] = JSON.parse(
    String(row?.snapshot),
  ) as SnapshotJson;
  const keyAt = (ordinal: number): Key => keys[ordinal - 1] as Key;
  return {
    now,
    transaction,
    prunedBefore: prunedBefore ?? 0,
    states: (states ?? []).map(([ordinal, status, flowVersion, sagaStart, detail]) => {
      const { sagaId, handler, ask } = keyAt(ordinal);
      return {
        sagaId,
        handler,
        ask,
        status,
        flowVersion,
        sagaStart: Math.round(sagaStart),
        detail: detail ?? undefined,
      };
    }),
    withTasks: (withTasks ?? []).map(keyAt),
  };
}

export const STATES: Rows<StateRow> = new Rows<StateRow>({
  saga_id: ['text', rowIdOf],
  handler: ['text', (row) => row.handler],
  status: ['text', (row) => row.status],
  flow_version: ['int', (row) => row.flowVersion],
  saga_start: ['float8', (row) => row.sagaStart],
  detail: ['text', (row) => (row.detail === undefined ? null : JSON.stringify(row.detail))],
});

/** Takes the participant as `$1`, and `STATES` from `$first` on. */
export function upsertStates(count: Count, first: number): string {
  return `
    insert into quadrille.states as old (saga_id, participant, handler, status, flow_version, saga_start, detail)
    select saga_id, $1, handler, status, flow_version, ${timestampOf('saga_start')}, detail::json
    from ${STATES.source(count, first)}
    on conflict (saga_id, participant, handler) do update
    set status = excluded.status, detail = excluded.detail, saga_start = greatest(old.saga_start, excluded.saga_start),
        deadline = case when excluded.status = 'running' then old.deadline end`;
}

const WRITE = forEachCount((count) => upsertStates(count, 2));

export function writeStates<Tx>(session: Session<Tx>, participant: string, rows: readonly StateRow[]): void {
  const count = countOf(rows);
  session.queue(WRITE[count], [participant, ...STATES.parameters(count, rows)]);
}

interface Deadline {
  readonly key: Key;
  /** Null stops it. */
  readonly at: number | null;
}

const DEADLINES = new Rows<Deadline>({
  saga_id: ['text', ({ key }) => key.sagaId],
  handler: ['text', ({ key }) => key.handler],
  at: ['float8', ({ at }) => at],
});

const MOVE_DEADLINES = forEachCount(
  (count) => `
    update quadrille.states s set deadline = ${timestampOf('given.at')} from ${DEADLINES.source(count, 2)}
    where s.saga_id = given.saga_id and s.participant = $1 and s.handler = given.handler and s.status = 'running'`,
);

/** Of two for one saga, the later holds. */
export function writeDeadlines<Tx>(
  session: Session<Tx>,
  participant: string,
  all: readonly Deadline[],
): void {
  const latest = [...new Map(all.map((each) => [`${each.key.handler}/${each.key.sagaId}`, each])).values()];
  const count = countOf(latest);
  session.queue(MOVE_DEADLINES[count], [participant, ...DEADLINES.parameters(count, latest)]);
}
