import { checkAdapter } from '@quadrille/testing';
import { expect, test } from 'vitest';
import { pgAdapter } from '../src/pg.ts';
import { poolOn } from './libraries/library.ts';

// The other libraries take seconds to load, and are in adapters.full.test.ts.
test('the adapter keeps every rule', async () => {
  const kept = await checkAdapter((url) => {
    const pool = poolOn(url);
    return { adapter: pgAdapter(pool), execute: (tx, sql) => tx.query(sql), close: () => pool.end() };
  });
  expect(kept).toContain("keeps a nested handler's settings from its caller");
});
