import { command, event, type EventType, flow, participant, plan } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { ShopError } from '../shop/service-process.ts';
import { median } from './load.ts';
import type { Row, Run } from './scenarios.ts';

const [FEW, MANY] = [100, 1000];
const ENDINGS = ['completed', 'cancelled'] as const;

const counted = (name: string): EventType<{ n: number }> =>
  event(`fan.${name}`, { type: 'record', name: 'Count', fields: [{ name: 'n', type: 'int' }] });
const Begun = event<{ items: number[]; completes: boolean }>('fan.begun', {
  type: 'record',
  name: 'Begun',
  fields: [
    { name: 'items', type: { type: 'array', items: 'int' } },
    { name: 'completes', type: 'boolean' },
  ],
});
const fanFlow = flow('fan', {
  version: 1,
  starts: Begun,
  completes: counted('completed'),
  cancels: counted('cancelled'),
});
const hold = command('hold', { asks: counted('hold'), succeeds: counted('held') });
const close = command('close', {
  asks: counted('close'),
  succeeds: counted('closed'),
  refuses: counted('refused'),
});

const [origin, server] = [participant('origin'), participant('server')];
const fan = origin.orchestrate(fanFlow, {
  plan: plan(fanFlow)
    .each(
      'branches',
      ({ start }) => start.items,
      (branch) => branch.ask('held', hold, ({ item }) => ({ n: item })),
    )
    .ask('closed', close, ({ start, branches }) => ({
      n: start.completes ? branches.filter(({ item, held }) => held.n === item).length : 0,
    })),
  deadline: '1h',
  complete: { run: ({ answers }) => answers.closed },
  cancel: { run: () => ({ n: 0 }) },
});
server.serve(fanFlow, 'hold', {
  command: hold,
  run: ({ data, succeed }) => succeed(data),
  undo: { run() {} },
});
server.serve(fanFlow, 'close', {
  command: close,
  run: ({ data, succeed, refuse }) => (data.n > 0 ? succeed(data) : refuse(data)),
  undo: 'nothing',
});

/** Times lone sagas of few and of many branches. The steps do nothing, so all the time is Quadrille's. */
export async function branches({ stackOptions, rounds, signal, progress }: Run): Promise<Row[]> {
  const box = await sandbox([origin, server], stackOptions);
  try {
    const [sagas] = await Promise.all([box.start(origin), box.start(server)]);
    async function time(count: number, ending: (typeof ENDINGS)[number]): Promise<number> {
      const [id, began] = [crypto.randomUUID(), performance.now()];
      const data = { items: [...Array(count).keys()], completes: ending === 'completed' };
      await sagas.transaction((tx) => sagas.begin(tx, fan, id, data));
      const ended = await sagas.waitForEnding(fan, id, signal);
      if (ended !== ending)
        throw new ShopError(`A saga of ${count} branches was ${ended}, and not ${ending}.`);
      const elapsed = performance.now() - began;
      // The next saga must not pay for what this one's ending leaves to do.
      const unsettled = `select from quadrille.states where status = 'done' limit 1`;
      await box.until('its steps to settle', async () => (await box.query(server, unsettled)).length === 0, {
        timeout: '10m',
      });
      return elapsed;
    }

    progress('branches, warming up');
    await time(3 * FEW, 'cancelled');
    const rows: Row[] = [];
    for (const ending of ENDINGS) {
      const samples: { fewMs: number; manyMs: number }[] = [];
      for (let round = 1; round <= rounds; round++) {
        progress(`branches, ${ending}, round ${round}`);
        // The small one runs on both sides of the large, so that a machine that slows down slows both.
        const [before, manyMs, after] = [
          await time(FEW, ending),
          await time(MANY, ending),
          await time(FEW, ending),
        ];
        samples.push({ fewMs: (before + after) / 2, manyMs });
      }
      rows.push({
        name: `a saga that is ${ending}`,
        branches: {
          [`${FEW}, ms`]: median(samples.map(({ fewMs }) => fewMs)).toFixed(0),
          [`${MANY}, ms`]: median(samples.map(({ manyMs }) => manyMs)).toFixed(0),
          ratio: median(samples.map(({ fewMs, manyMs }) => manyMs / fewMs)).toFixed(1),
        },
      });
    }
    return rows;
  } finally {
    await box.close();
  }
}
