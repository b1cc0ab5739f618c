import { pgAdapter } from '@quadrille/adapters/pg';
import type pg from 'pg';
import { BOOKED_AT, type Library, poolOn } from './library.ts';

export function open(url: string): Library<pg.ClientBase> {
  const pool = poolOn(url);
  return {
    adapter: pgAdapter(pool),
    execute: (tx, sql) => tx.query(sql),
    close: () => pool.end(),
    async own(work) {
      const client = await pool.connect();
      await client.query('begin');
      await work(client);
      await client.query('commit');
      client.release();
    },
    async book(tx, id) {
      const text = 'insert into trips values ($1, $2) returning booked_at';
      return (await tx.query({ text, values: [id, BOOKED_AT] })).rows[0].booked_at;
    },
  };
}
