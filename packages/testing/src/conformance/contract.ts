import assert from 'node:assert/strict';
import type { Rules, Trial } from './trial.ts';

const VALUES = `
  select $1::timestamptz as a_time, $2::bytea as some_bytes, $3::text[] as a_list, $4::jsonb as some_json,
    $5::bytea[] as more_bytes, $6::text as nothing, $7::bigint as a_long, $7::bigint > 0 as is_again,
    $4::jsonb ? 'a_key' as has_key, '$1' as a_text, 1.5::float8 as a_float, 2.50 as an_amount,
    current_user as a_name, pg_sleep(0) as a_void`;
const PARAMETERS = [
  new Date(86_400_123),
  Buffer.from([0, 255]),
  ['a,"b"', null],
  '{"a_key":[1]}',
  [Buffer.from([1])],
  null,
  '9007199254740993',
];

/** What `DatabaseAdapter` asks of `transaction` and `query`. */
export function contract<Tx>(): Rules<Trial<Tx>> {
  return {
    async 'commits when the work resolves, and returns its result'({ adapter, mark, isKept }) {
      assert.equal(await adapter.transaction((tx) => mark(tx, 'kept').then(() => 7)), 7);
      assert.ok(await isKept('kept'), 'The row was not committed.');
    },

    async 'rolls back when the work rejects, and rethrows'({ adapter, mark, isKept }) {
      const fault = new Error('On purpose.');
      const failing = adapter.transaction(async (tx) => {
        await mark(tx, 'by the library');
        await adapter.query(tx, 'insert into marks values ($1)', ['by the adapter']);
        throw fault;
      });
      await assert.rejects(failing, (error) => error === fault);
      assert.ok(!(await isKept('by the library')), "The library's row was kept.");
      assert.ok(!(await isKept('by the adapter')), 'The row of query() was kept.');
    },

    async 'opens a new transaction each time, even inside another'({ adapter }) {
      const idOf = (tx: Tx): Promise<unknown> => adapter.query(tx, 'select txid_current()::text', []);
      const [outer, inner] = await adapter.transaction(async (tx) => [
        await idOf(tx),
        await adapter.transaction(idOf),
      ]);
      assert.notDeepEqual(inner, outer);
    },

    async 'gives each open transaction a tx of its own'({ adapter }) {
      const isSame = await adapter.transaction((outer) =>
        adapter.transaction(async (inner) => inner === outer),
      );
      assert.ok(!isSame, 'Quadrille tells transactions apart by their tx.');
    },

    async 'takes parameters and returns rows as pg does'({ adapter, box, url }) {
      const rows = await adapter.transaction((tx) => adapter.query(tx, VALUES, PARAMETERS));
      assert.deepEqual([...rows], await box.query(url, VALUES, PARAMETERS));
    },

    async 'returns the rows of an insert, an update and a delete'({ adapter }) {
      await adapter.transaction(async (tx) => {
        for (const write of [
          'insert into marks values ($1)',
          'update marks set name = $1 where name = $1',
          'delete from marks where name = $1',
        ]) {
          assert.deepEqual([...(await adapter.query(tx, `${write} returning name`, ['x']))], [{ name: 'x' }]);
        }
      });
    },

    async 'runs several statements that have no parameters'({ adapter, isKept }) {
      const sql = "insert into marks values ('first'); insert into marks values ('second')";
      await adapter.transaction((tx) => adapter.query(tx, sql, []));
      assert.ok(await isKept('second'), 'The second statement left no row.');
    },
  };
}
