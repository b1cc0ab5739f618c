import type { RunningParticipant } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { test } from 'vitest';
import { CHAIN, ROUTES } from './routes.ts';
import { build, type Steering } from './sketch.ts';

/** Where each saga that is in flight waits during the deploy. */
const WAITS = { early: 'shop/seat', late: 'shop/ship', dropped: 'shop/ship' };

test.concurrent.for(Object.entries(ROUTES))(
  'to %s as check advises strands no saga',
  async ([, { advised, runs }], { expect, onTestFinished }) => {
    const [before, after] = [build(CHAIN), build(advised)];
    const box = await sandbox(before.participants, { partitions: 1 });
    onTestFinished(() => box.close());
    const deeds: string[][] = [];
    const deps: Steering = {
      outcome: (step, sagaId) => (WAITS[sagaId] === step ? 'waiting' : 'succeeded'),
      note: (handler, sagaId, what) => deeds.push([handler.split('/')[1]!, sagaId, what]),
    };
    const who = (sagaId: string, deed: string) =>
      [
        ...new Set(deeds.filter(([, id, what]) => id === sagaId && what === deed).map(([name]) => name!)),
      ].toSorted();
    const old = await Promise.all(before.participants.map((each) => box.start(each, { deps })));
    for (const sagaId of Object.keys(WAITS))
      await old[0]!.transaction((tx) => old[0]!.begin(tx, before.origin, sagaId, {}));
    await box.until(
      'the waits',
      async () => (await box.notes()).filter(({ type }) => type === 'waiting').length >= 3,
    );

    await box.add(...after.participants);
    const running = new Map<string, RunningParticipant>();
    for (const each of after.participants.toReversed())
      running.set(each.name, await box.start(each, { deps }));
    await Promise.all(old.map((instance) => instance.stop()));
    const [desk, shop] = [running.get('desk')!, running.get('shop')!];
    await desk.transaction((tx) => desk.begin(tx, after.origin, 'fresh', {}));
    await desk.transaction((tx) => desk.cancel(tx, after.origin, 'dropped', 'No longer wanted.'));
    for (const sagaId of ['early', 'late']) {
      const step = after.steps.find(({ name }) => `shop/${name}` === WAITS[sagaId])!;
      await shop.transaction((tx) => shop.resolve(tx, step, sagaId, ({ succeed }) => succeed({})));
    }

    const [oldSteps, freshSteps] = runs.map((names) => names.split(' ').toSorted());
    await expect
      .poll(
        () => [
          who('early', 'confirm'),
          who('late', 'confirm'),
          who('fresh', 'confirm'),
          who('dropped', 'undo'),
        ],
        {
          timeout: 40_000,
        },
      )
      .toEqual([oldSteps, oldSteps, freshSteps, oldSteps!.filter((name) => name !== 'ship')]);
    expect([who('early', 'run'), who('fresh', 'run')]).toEqual([oldSteps, freshSteps]);
    expect((await box.notes()).filter(({ type }) => type === 'dead-letter')).toEqual([]);
  },
);
