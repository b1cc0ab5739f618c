import { sandbox } from '@quadrille/testing';
import { describe, it, type TestContext } from 'vitest';
import { definitionOf } from '../../src/declare/definition.ts';
import { all, participant } from '../../src/index.ts';
import { planProvisioning } from '../../src/provision/plan.ts';
import { Bench, Cancelled, Completed, counted, jobFlow, Worked } from '../runtime/fixture.ts';
import { OVERDUE, run } from '../runtime/restored.ts';
import { Booked, commands, Dropped, tripOf } from './trip.ts';

const AGED = `update quadrille.states set saga_start = saga_start - interval '3 h'; ${OVERDUE}`;

async function benchFor({ onTestFinished }: TestContext, participants: { name: string }[]) {
  const box = await sandbox(participants, { partitions: 1 });
  onTestFinished(() => box.close());
  const url = box.databaseUrl(participants[0]!);
  /** Takes a dump now, and returns what restores it, with its deadlines passed. */
  async function dump() {
    const { stdout } = await run('pg_dump', ['--clean', '--if-exists', url]);
    return async () => {
      const restoring = run('psql', ['-q', '-1', '-v', 'ON_ERROR_STOP=1', '-f', '-', url]);
      restoring.child.stdin!.end(stdout + AGED);
      await restoring;
    };
  }
  return { box, t: Object.assign(new Bench(), { box }), dump };
}

it("a plan's ACLs let it read its own requests", ({ expect }) => {
  const [access] = planProvisioning([definitionOf(tripOf().desk)]).acls;
  expect(access?.read).toEqual(expect.arrayContaining([commands.room.asks.name, 'room.undo', 'ticket.halt']));
});

describe.concurrent('a restored origin', { timeout: 120_000 }, () => {
  it('unwinds its plans in order, completes those past the pivot, and has the answers of those that completed', async (context) => {
    const { expect } = context;
    const { desk, supplier, trip, served, scenes } = tripOf();
    const { box, t, dump } = await benchFor(context, [desk, supplier]);
    const [before, steps] = await Promise.all([box.start(desk), box.start(supplier)]);
    const begin = (sagaId: string) =>
      before.transaction((tx) => before.begin(tx, trip, sagaId, { rooms: [5], isDoubtful: true }));
    const answer = (sagaId: string, step: 'room' | 'payout') =>
      steps.transaction((tx) =>
        steps.resolve(tx, served[step], sagaId, ({ data, succeed }) => succeed(data)),
      );
    const waitsAt = {
      early: 'review',
      shipped: 'payout/0',
      'lost early': 'review',
      'lost shipped': 'payout/0',
    };
    for (const [sagaId, ask] of Object.entries(waitsAt)) scenes.on(`${sagaId} ${ask}`, () => 'wait');
    const known = ['early', 'shipped', 'done'];
    for (const sagaId of known) {
      scenes.on(`${sagaId} room/0`, () => 'wait');
      await begin(sagaId);
    }
    for (const sagaId of known) await t.reaches(supplier, `${sagaId}#room/0`, 'waiting');
    const restore = await dump();
    for (const sagaId of known) await answer(sagaId, 'room');
    for (const sagaId of ['lost early', 'lost shipped']) await begin(sagaId);
    for (const [sagaId, ask] of Object.entries(waitsAt))
      await t.reaches(supplier, `${sagaId}#${ask}`, 'waiting');
    for (const sagaId of ['early', 'lost early']) await t.reaches(supplier, `${sagaId}#card`, 'done');
    await box.waitFor(Booked, 'done');
    await before.stop();

    await restore();
    await box.start(desk);
    for (const sagaId of ['early', 'lost early']) {
      await box.waitFor(Dropped, sagaId);
      expect((await t.marks(supplier, sagaId)).slice(3)).toEqual(['undo card', 'undo room/0']);
    }
    expect([await t.marks(desk, 'early'), await t.marks(desk, 'lost early')]).toEqual([
      ['deadline'],
      ['unknown-saga'],
    ]);
    for (const sagaId of ['shipped', 'lost shipped']) {
      await answer(sagaId, 'payout');
      expect((await box.waitFor(Booked, sagaId)).data).toEqual({ n: 6 });
      expect((await t.marks(supplier, sagaId)).filter((mark) => mark.startsWith('undo'))).toEqual([]);
    }
    // The completion of `done` uses its answers, so its task would stay if it lacked them.
    const left = 'select from quadrille.tasks union all select from quadrille.plan_parts';
    await box.until('nothing to be left', async () => (await box.query(desk, left)).length === 0);
    expect(new Set((await box.eventsOf(Booked, 'done')).map(({ id }) => id)).size).toBe(1);
  });

  it('keeps to its go-aheads, and hears again what it had read', async (context) => {
    const { expect } = context;
    const [GoAhead, Shipped, Paid] = [counted('job.go'), counted('job.shipped'), counted('job.paid')];
    const boss = participant('boss');
    const ending = () => ({ n: 0 });
    const job = boss.origin(jobFlow, {
      commit: { on: Worked, emits: GoAhead, run: ending },
      complete: { on: all({ Shipped, Paid }), run: ending },
      cancel: { on: [], deadline: '1h', run: ending },
    });
    const { box, dump } = await benchFor(context, [boss]);
    const before = await box.start(boss);
    const begin = (sagaId: string) => before.transaction((tx) => before.begin(tx, job, sagaId, { n: 1 }));
    await Promise.all(['open', 'shipped'].map(begin));
    const restore = await dump();
    await begin('lost');
    for (const sagaId of ['shipped', 'lost']) {
      await box.send(Worked, sagaId, { n: 1 });
      await box.waitFor(GoAhead, sagaId);
      await box.send(Shipped, sagaId, { n: 1 });
    }
    const heard = `select from quadrille.states where detail::text like '%job.shipped%'`;
    await box.until('both to be heard', async () => (await box.query(boss, heard)).length === 2);
    await before.stop();

    await restore();
    await box.start(boss);
    await box.waitFor(Cancelled, 'open');
    for (const sagaId of ['shipped', 'lost']) {
      await box.send(Paid, sagaId, { n: 1 });
      await box.waitFor(Completed, sagaId);
    }
    expect(new Set((await box.eventsOf(Cancelled)).map(({ sagaId }) => sagaId))).toEqual(new Set(['open']));
  });
});
