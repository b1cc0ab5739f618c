import { describe, expect, it } from 'vitest';
import {
  type Origin,
  participant,
  type RunningParticipant,
  type SagaCalls,
  type Step,
  type Transaction,
} from '../../src/index.ts';
import { adapterFor } from './adapter.ts';
import {
  benchOf,
  Cancelled,
  Completed,
  counted,
  fail,
  jobFlow,
  migrations,
  Refused,
  Script,
  Started,
  Worked,
  write,
} from './fixture.ts';

const Flagged = counted('job.flagged');
const Reviewed = counted('job.reviewed');
const Asked = counted('job.asked');

type Context = SagaCalls & { tx: Transaction };
type Counted = { n: number };

function bossOf() {
  const boss = participant('boss', { migrations });
  const [completions, cancellations, flags, timeouts] = Array.from(
    { length: 4 },
    () => new Script<Context>(),
  );
  const ending = (what: string, script: Script<Context>) => async (context: Context & { sagaId: string }) => {
    await write(context.tx, context.sagaId, what);
    await script.play(context.sagaId, context);
    return { n: 0 };
  };
  const origin: Origin<Counted> = boss.origin(jobFlow, {
    complete: { on: Worked, run: ending('complete', completions!) },
    cancel: { on: [Refused], deadline: '10m', run: ending('cancel', cancellations!) },
  });
  const review: Step<Counted, Counted, never, undefined> = boss.step(jobFlow, 'review', {
    on: Asked,
    succeeds: Reviewed,
    run: ({ wait }) => wait(),
    timeout: {
      after: '10m',
      async run(context) {
        await timeouts!.play(context.sagaId, context);
        return context.succeed({ n: -1 });
      },
    },
  });
  boss.reaction('flag', { on: Flagged, retry: [], run: (context) => flags!.play(context.sagaId, context) });
  return {
    boss,
    origin,
    review,
    completions: completions!,
    cancellations: cancellations!,
    flags: flags!,
    timeouts: timeouts!,
  };
}

describe('a call from a handler', () => {
  const { boss, origin, review, completions, cancellations, flags, timeouts } = bossOf();
  let app: RunningParticipant;
  const t = benchOf([boss], async (box) => (app = await box.start(boss, { groupCommit: true })));
  const begin = (sagaId: string) => app.transaction((tx) => app.begin(tx, origin, sagaId, { n: 1 }));
  const endingsOf = async (sagaId: string) => {
    await app.waitForEnding(origin, sagaId);
    await t.box.until(
      'an empty outbox',
      async () => !(await t.box.query(boss, 'select from quadrille.outbox where key = $1', [sagaId])).length,
    );
    const events = (await t.box.events()).filter((event) => event.sagaId === sagaId);
    return [...new Set(events.map(({ type }) => type))].filter((type) =>
      [Completed.name, Cancelled.name].includes(type),
    );
  };
  const waiting = async (sagaId: string) => {
    await t.box.send(Asked, sagaId, { n: 5 });
    await t.box.until('the wait', async () => (await t.tasks(boss, sagaId)).length);
  };

  it.concurrent.each<[string, (context: Context, sagaId: string) => Promise<unknown>]>([
    ['its context', ({ cancel }, sagaId) => cancel(origin, sagaId, 'fraud')],
    ['the participant', ({ tx }, sagaId) => app.cancel(tx, origin, sagaId, 'fraud')],
    ['a wrapped tx', ({ tx }, sagaId) => app.cancel({ ...tx }, origin, sagaId, 'fraud')],
  ])('through %s cancels the saga that it was completing', async (sagaId, cancel) => {
    const answers: unknown[] = [];
    completions.on(sagaId, async (context) => answers.push(await cancel(context, sagaId)));
    cancellations.on(sagaId, async (context) => answers.push(await cancel(context, sagaId)));
    await begin(sagaId);
    await t.box.send(Worked, sagaId, { n: 1 });
    expect(await endingsOf(sagaId)).toEqual([Cancelled.name]);
    expect(await t.marks(boss, sagaId)).toEqual(['complete', 'cancel']);
    expect(new Set(answers)).toEqual(new Set(['cancelled']));
  });

  it.concurrent('is taken back with the savepoint that it was made in', async () => {
    completions.on('regret', async ({ tx, cancel }) => {
      await tx.query('savepoint perhaps');
      await cancel(origin, 'regret', 'fraud');
      await tx.query('rollback to savepoint perhaps');
    });
    await begin('regret');
    await t.box.send(Worked, 'regret', { n: 1 });
    expect(await endingsOf('regret')).toEqual([Completed.name]);
  });

  it.concurrent('takes effect once when it is made twice at once', async () => {
    await begin('twice');
    const answers = await app.transaction((tx) =>
      Promise.all([1, 2].map(() => app.cancel(tx, origin, 'twice', 'no'))),
    );
    expect(answers).toEqual(['cancelled', 'cancelled']);
    expect(await t.marks(boss, 'twice')).toEqual(['cancel']);
  });

  it.concurrent('begins and resolves sagas, or does neither if the handler fails', async () => {
    for (const sagaId of ['kept', 'lost']) {
      await waiting(`${sagaId} wait`);
      flags.on(sagaId, async ({ begin: start, resolve }) => {
        await start(origin, `${sagaId} child`, { n: 7 });
        await resolve(review, `${sagaId} wait`, ({ data, succeed }) => succeed(data));
        if (sagaId === 'lost') fail();
      });
      await t.box.send(Flagged, sagaId, { n: 0 });
    }
    expect((await t.box.waitFor(Started, 'kept child')).data).toEqual({ n: 7 });
    expect((await t.box.waitFor(Reviewed, 'kept wait')).data).toEqual({ n: 5 });
    await t.note('lost', 'dead-letter');
    expect([await t.status(boss, 'lost child'), await t.status(boss, 'lost wait')]).toEqual([
      undefined,
      'waiting',
    ]);
  });

  it.concurrent('is too late to resolve the wait whose timeout is running', async () => {
    let answer;
    timeouts.on(
      'slow',
      async ({ resolve }) => (answer = await resolve(review, 'slow', ({ succeed }) => succeed({ n: 1 }))),
    );
    await waiting('slow');
    await t.box.query(boss, `update quadrille.tasks set due_at = now() where saga_id = 'slow'`);
    expect((await t.box.waitFor(Reviewed, 'slow')).data).toEqual({ n: -1 });
    expect(answer).toBe('too-late');
  });

  it.concurrent('leaves a wait its timeout when the verdict is not valid and the error is caught', async () => {
    await waiting('invalid');
    await app.transaction((tx) =>
      app.resolve(tx, review, 'invalid', ({ succeed }) => succeed({ n: 0.5 })).catch(() => {}),
    );
    expect(await t.tasks(boss, 'invalid')).toMatchObject([{ kind: 'timeout' }]);
  });

  it.for([
    `set local app.tenant = 'other'`,
    `set app.tenant = 'other'; set app.region = 'other'`,
    `select set_config('app.tenant', 'other', true)`,
    'set role pg_monitor',
    'set search_path = pg_catalog',
    `set time zone 'Asia/Tokyo'`,
  ])('gets its own settings back after the handler that it sets off runs %s', async (sql) => {
    const settings = `select current_user, current_setting('app.tenant') as tenant, current_schema,
      nullif(current_setting('app.region', true), '') as region, current_setting('timezone') as zone`;
    const seen: unknown[] = [];
    const look = async (tx: Transaction) => seen.push((await tx.query(settings)).rows);
    cancellations.on(sql, ({ tx }) => look(tx).then(() => tx.query(sql)));
    await begin(sql);
    await app.transaction(async (tx) => {
      await tx.query(`set local app.tenant = 'own'`);
      await look(tx);
      await app.cancel(tx, origin, sql, 'no');
      await look(tx);
    });
    expect(seen).toEqual([seen[0], seen[0], seen[0]]);
  });
});

describe.concurrent.each(['its own pool', 'an adapter', "the caller's transaction"])(
  'a caught error on %s',
  (where) => {
    const boss = participant('boss', { migrations });
    const origin = boss.origin(jobFlow, {
      complete: { on: Worked, run: () => ({ n: 0 }) },
      cancel: {
        on: [Refused],
        deadline: '10m',
        async run({ tx, sagaId }) {
          await write(tx, sagaId, 'refund');
          return sagaId === 'throws' ? fail() : { n: 0.5 };
        },
      },
    });
    let app: RunningParticipant;
    let transaction: RunningParticipant['transaction'];
    const t = benchOf([boss], async (box) => {
      const adapter = adapterFor(box.databaseUrl(boss));
      app = await box.start(boss, where === 'its own pool' ? {} : { database: adapter });
      transaction = (work) => (where === "the caller's transaction" ? adapter : app).transaction(work);
    });

    it.each(['throws', 'returns wrong data'])('cannot commit half of a handler that %s', async (sagaId) => {
      await app.transaction((tx) => app.begin(tx, origin, sagaId, { n: 1 }));
      const catching = transaction((tx) => app.cancel(tx, origin, sagaId, 'no').catch(String));
      await expect(catching).rejects.toThrow(Error);
      expect([await t.status(boss, sagaId), await t.marks(boss, sagaId)]).toEqual(['running', []]);
    });

    it('spoils nothing where no handler ran', async () => {
      await transaction((tx) =>
        app.cancel(tx, origin, 'unknown', 'no').catch(() => write(tx, 'unknown', 'noted')),
      );
      expect(await t.marks(boss, 'unknown')).toEqual(['noted']);
    });
  },
);

describe('a reaction that cancels sagas which its group is completing', () => {
  const { boss, origin, flags } = bossOf();
  const t = benchOf([boss]);

  it('ends each of them once, even if it catches errors', async () => {
    const sagaIds = Array.from({ length: 12 }, (_, index) => `saga ${index}`);
    const first = await t.box.start(boss);
    await first.transaction((tx) =>
      first.beginMany(
        tx,
        origin,
        sagaIds.map((sagaId) => ({ sagaId, data: { n: 1 } })),
      ),
    );
    await first.stop();
    const answers = new Map<string, unknown>();
    for (const sagaId of sagaIds) {
      flags.on(`flag of ${sagaId}`, async ({ cancel }) =>
        answers.set(sagaId, await cancel(origin, sagaId, 'fraud').catch(String)),
      );
    }
    await Promise.all(
      sagaIds.flatMap((sagaId) => [
        t.box.send(Flagged, `flag of ${sagaId}`, { n: 0 }),
        t.box.send(Worked, sagaId, { n: 1 }),
      ]),
    );
    await t.box.start(boss, { groupCommit: true });
    await t.box.until(
      'every flag',
      async () => (await t.box.query(boss, 'select from quadrille.inbox')).length === sagaIds.length,
    );
    for (const sagaId of sagaIds) {
      const status = await t.status(boss, sagaId);
      expect([answers.get(sagaId), await t.marks(boss, sagaId)]).toEqual([
        status,
        [status === 'completed' ? 'complete' : 'cancel'],
      ]);
    }
  });
});
