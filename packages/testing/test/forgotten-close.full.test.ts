import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import pg from 'pg';
import { expect, test } from 'vitest';
import { folderWith } from '../../cli/test/quadrille.ts';
import { Stack } from '../src/index.ts';

const SCRIPT = `
  import { event, participant } from '@quadrille/core';
  import { specify } from '@quadrille/testing';
  const Rang = event('bell.rang');
  const porter = participant('porter');
  porter.reaction('answer', { on: Rang, run() {} });
  const spec = await specify(porter);
  await spec.when(Rang, {}).thenEmitsNothing(async ({ tx }) => {
    console.log((await tx.query('select current_database() as name')).rows[0].name);
  });`;

/** Gives the name of its database. An idle connection would keep it alive for a minute. */
async function forgetful(env: object) {
  const options = {
    cwd: folderWith({ 'main.mjs': SCRIPT }),
    env: { ...process.env, ...env },
    timeout: 45_000,
  };
  return (await promisify(execFile)(process.execPath, ['main.mjs'], options)).stdout.trim();
}

test('a script that never closes its specification ends, and its database is dropped', async () => {
  const stack = await Stack.find();
  const name = await forgetful({ TEST_DATABASE_URL: stack.databaseUrl('postgres') });
  expect(name).toMatch(/^quadrille_test_/);
  await expect(new pg.Client(stack.databaseUrl(name)).connect()).rejects.toThrow(/does not exist/);
});

test('it ends on PGlite too', async () => {
  expect(await forgetful({ TEST_DATABASE_URL: '', QUADRILLE_STACK: 'embedded' })).not.toBe('');
});
