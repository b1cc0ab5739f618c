import assert from 'node:assert/strict';
import { Unavailable } from '@quadrille/core';
import { FAILS_TO_CANCEL } from './jobs.ts';
import type { Rules, RunningTrial } from './trial.ts';

const ACCEPTED = { isRefused: false };
const DEADLOCK = "do $$ begin raise exception using errcode = '40P01'; end $$";

/** What a participant must be able to do through any adapter. */
export function behaviour<Tx>(): Rules<RunningTrial<Tx>> {
  return {
    async "keeps a step's writes if it succeeds, and not if it refuses"({ sagas, job, isKept }) {
      await sagas.transaction(async (tx) => {
        await sagas.begin(tx, job, 'accepted', ACCEPTED);
        await sagas.begin(tx, job, 'refused', { isRefused: true });
      });
      const endings = ['accepted', 'refused'].map((id) =>
        sagas.waitForEnding(job, id, AbortSignal.timeout(30_000)),
      );
      assert.deepEqual(await Promise.all(endings), ['completed', 'cancelled']);
      assert.deepEqual([await isKept('accepted ran'), await isKept('refused ran')], [true, false]);
    },

    async "begins a saga if and only if the application's transaction commits"({ adapter, sagas, job }) {
      const begin = (tx: Tx): Promise<boolean> => sagas.begin(tx, job, 'joined', ACCEPTED);
      const failing = adapter.transaction((tx) => begin(tx).then(() => assert.fail('On purpose.')));
      await assert.rejects(failing, /On purpose/);
      assert.equal(await adapter.transaction(begin), true, 'A saga outlived its transaction.');
      assert.equal(await sagas.waitForEnding(job, 'joined', AbortSignal.timeout(30_000)), 'completed');
    },

    async 'shows the code of a deadlock, so that the work runs again'({ sagas, execute }) {
      let runs = 0;
      await sagas.transaction(async (tx) => {
        if (++runs === 1) await execute(tx, DEADLOCK);
      });
      assert.equal(runs, 2);
    },

    async 'shows the code of an error at the commit, which is no outage'({ sagas, mark }) {
      const twice = sagas.transaction((tx) => mark(tx, 'twice').then(() => mark(tx, 'twice')));
      await assert.rejects(twice, (error) => !(error instanceof Unavailable));
    },

    async 'does not take a transaction with a caught error for committed'({ sagas, execute }) {
      const caught = sagas.transaction((tx) => Promise.allSettled([execute(tx, 'select 1 / 0')]));
      await assert.rejects(caught, { code: 'TRANSACTION_ABORTED' });
    },

    async 'reports a lost connection as an outage, and gets a new one'({ sagas, execute, mark, isKept }) {
      const lost = sagas.transaction(async (tx) => {
        await execute(tx, 'select pg_terminate_backend(pg_backend_pid())');
      });
      await assert.rejects(lost, Unavailable);
      await sagas.transaction((tx) => mark(tx, 'after the loss'));
      assert.ok(await isKept('after the loss'));
    },

    async 'keeps no half of a nested handler whose error was caught'({ adapter, sagas, job, isKept }) {
      const caught = async (tx: Tx): Promise<void> => {
        await sagas.begin(tx, job, FAILS_TO_CANCEL, ACCEPTED);
        await sagas.cancel(tx, job, FAILS_TO_CANCEL, 'To run its handler.').catch(() => {});
      };
      await assert.rejects(sagas.transaction(caught));
      await assert.rejects(adapter.transaction(caught));
      assert.ok(!(await isKept(`${FAILS_TO_CANCEL} cancelled`)), "The handler's row was kept.");
    },

    async 'fails a transaction that does not await its cancel'({ sagas, job, mark, isKept }) {
      const unheard: unknown[] = [];
      const hasty = sagas.transaction(async (tx) => {
        await sagas.begin(tx, job, 'hasty', ACCEPTED);
        await mark(tx, 'hasty');
        sagas.cancel(tx, job, 'hasty', 'Not awaited.').catch((error: unknown) => unheard.push(error));
      });
      await assert.rejects(hasty, { code: 'TRANSACTION_CLOSED' });
      assert.deepEqual(unheard, [], 'A rejection that nobody hears would end the process.');
      assert.deepEqual([await isKept('hasty'), await isKept('hasty cancelled')], [false, false]);
    },
  };
}

/** What an adapter with `watch` adds. */
export function watching<Tx>(): Rules<RunningTrial<Tx>> {
  return {
    async "keeps a nested handler's settings from its caller"({ adapter, sagas, job, execute }) {
      const read = "select current_setting('app.tenant') as tenant, current_setting('timezone') as zone";
      const cancel = async (tx: Tx, sagaId: string): Promise<unknown> => {
        await execute(tx, "set local app.tenant = 'caller'");
        await execute(tx, "set local timezone = 'Asia/Tokyo'");
        await sagas.begin(tx, job, sagaId, ACCEPTED);
        await sagas.cancel(tx, job, sagaId, 'To run its handler.');
        return (await adapter.query(tx, read, []))[0];
      };
      const expected = { tenant: 'caller', zone: 'Asia/Tokyo' };
      assert.deepEqual(await sagas.transaction((tx) => cancel(tx, 'in ours')), expected);
      assert.deepEqual(await adapter.transaction((tx) => cancel(tx, 'in theirs')), expected);
    },

    async 'refuses a ROLLBACK, so that nothing after it is kept'({ sagas, execute, mark, isKept }) {
      const ended = sagas.transaction(async (tx) => {
        await Promise.allSettled([(async () => execute(tx, 'rollback'))()]);
        await mark(tx, 'after the rollback');
      });
      await assert.rejects(ended, { code: 'TRANSACTION_ABORTED' });
      assert.ok(!(await isKept('after the rollback')), 'A row was written outside the transaction.');
    },

    async 'keeps nothing of statements that were not awaited'({ sagas, mark, isKept }) {
      let both: Promise<void> | undefined;
      const hasty = sagas.transaction(async (tx) => {
        both = mark(tx, 'debit').then(() => mark(tx, 'credit'));
        both.catch(() => {});
      });
      await assert.rejects(hasty, { code: 'TRANSACTION_CLOSED' });
      await both;
      assert.deepEqual([await isKept('debit'), await isKept('credit')], [false, false]);
    },

    async 'refuses a tx that was kept past its transaction'({ sagas, job, mark, isKept }) {
      const { kept } = await sagas.transaction(async (tx) => ({ kept: tx }));
      await assert.rejects(mark(kept, 'late'));
      await assert.rejects(sagas.begin(kept, job, 'late', ACCEPTED), { code: 'TRANSACTION_CLOSED' });
      assert.ok(!(await isKept('late')));
    },
  };
}
