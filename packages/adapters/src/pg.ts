import type { DatabaseAdapter } from '@quadrille/core';
import type pg from 'pg';
import { rowsFrom, watched } from './client.ts';

/** Handlers get a client of `pool` as their `tx`. Pass `begin` a client on which you have run `BEGIN`. */
export function pgAdapter(pool: pg.Pool): DatabaseAdapter<pg.ClientBase> {
  return {
    async transaction(work) {
      const client = await pool.connect();
      let isBroken = false;
      const spoil = (): void => void (isBroken = true);
      // An unheard error event ends the process. The statement in hand, or the next, reports the fault.
      client.on('error', spoil);
      try {
        await client.query('begin');
        const result = await work(client);
        await client.query('commit');
        return result;
      } catch (error) {
        await client.query('rollback').catch(spoil);
        throw error;
      } finally {
        client.release(isBroken);
        if (!isBroken) client.off('error', spoil);
      }
    },
    query: rowsFrom,
    watch: watched,
  };
}
