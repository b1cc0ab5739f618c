import { describe, expect, it } from 'vitest';
import {
  command,
  type Duration,
  type Origin,
  participant,
  plan,
  type RunningParticipant,
} from '../../src/index.ts';
import { benchOf, counted, jobFlow, Refused, Started, Worked } from '../runtime/fixture.ts';

const [first, second] = ['first', 'second'].map((name) =>
  command(name, { asks: counted(`${name}.asked`), succeeds: counted(`${name}.done`) }),
);
const endings = {
  complete: { run: () => ({ n: 0 }) },
  cancel: { run: () => ({ n: 0 }) },
  deadline: '1h',
} as const;
const choreographed = { completeOn: Worked, cancelOn: [Refused] };
const short = plan(jobFlow).ask('a', first!, ({ start }) => start);
const long = short.ask('b', second!, ({ a }) => a);

function releaseOf(version: number, steps?: typeof short, earlier = {}, deadline: Duration = '1h') {
  const boss = participant('boss');
  const flow = { ...jobFlow, version };
  const job = steps
    ? boss.orchestrate(flow, { ...endings, plan: steps, earlier, deadline })
    : boss.origin(flow, {
        complete: { on: Worked, ...endings.complete },
        cancel: { on: [Refused], deadline: '1h', ...endings.cancel },
      });
  return { boss, job: job as Origin<{ n: number }, string> };
}

describe("a flow's plan", () => {
  const helper = participant('helper');
  const serving = (name: string, versions: object) =>
    helper.serve(jobFlow, name, { ...versions, command: first!, undo: 'nothing', run: ({ wait }) => wait() });
  // Each version's first step is another.
  const waiting = {
    v1: helper.step(jobFlow, 'old', { until: 2, on: Started, succeeds: Worked, run: ({ wait }) => wait() }),
    v2: serving('first', { until: 3 }),
    v3: serving('replacement', { since: 3 }),
  };
  helper.serve(jobFlow, 'second', {
    command: second!,
    undo: 'nothing',
    run: ({ data, succeed }) => succeed(data),
  });
  const [v1, v2, v3] = [
    releaseOf(1),
    releaseOf(2, short, { 1: choreographed }),
    releaseOf(3, long, { 1: choreographed, 2: short }),
  ];
  const t = benchOf([v3.boss, helper]);

  it('is added, and then changed, with sagas in flight and old instances beside the new', async () => {
    const steps = await t.box.start(helper);
    const instances: RunningParticipant[] = [];
    for (const [index, { boss, job }] of [v1, v2, v3].entries()) {
      const running = await t.box.start(boss);
      await running.transaction((tx) => running.begin(tx, job, `v${index + 1}`, { n: 1 }));
      instances.push(running);
    }
    const refusal = (release: { boss: typeof v1.boss }) =>
      t.box.start(release.boss).catch((error) => error.message);
    expect(await refusal(releaseOf(3, long, { 1: choreographed }))).toMatch(
      /sagas of version 2 \(1\).*List it in "earlier"/,
    );
    expect(await refusal(releaseOf(2, long, { 1: choreographed }))).toMatch(
      /sagas of version 2.*has changed the plan/,
    );
    expect(await refusal(releaseOf(1, short))).toMatch(/sagas of version 1.*has changed the plan/);
    expect(await refusal(releaseOf(4))).toMatch(/sagas of version 2.*has dropped the plan/);

    await Promise.all(instances.slice(0, 1).map((old) => old.stop()));
    for (const [sagaId, step] of Object.entries(waiting)) {
      await t.reaches(helper, sagaId === 'v1' ? sagaId : `${sagaId}#a`, 'waiting');
      await steps.transaction((tx) => steps.resolve(tx, step, sagaId, ({ data, succeed }) => succeed(data)));
    }
    for (const sagaId of ['v1', 'v2', 'v3']) await t.reaches(v3.boss, sagaId, 'completed');
    expect([...new Set((await t.box.eventsOf(second!.succeeds)).map(({ sagaId }) => sagaId))]).toEqual([
      'v3',
    ]);
    const rows = await t.box.query(helper, 'select saga_id, handler from quadrille.states order by 1');
    expect(rows.map((row) => Object.values(row).join(' '))).toEqual([
      'v1 old',
      'v2#a first',
      'v3#a replacement',
      'v3#b second',
    ]);
    await t.box.start(releaseOf(3, long).boss);
  });

  it('leaves a saga the deadline that it began with', async () => {
    const { boss, job } = releaseOf(3, long, {}, '1500ms');
    const hasty = await t.box.start(boss);
    await hasty.transaction((tx) => hasty.begin(tx, job, 'brief', { n: 1 }));
    await hasty.stop();
    expect(await t.reaches(boss, 'brief', 'cancelled')).toBe(true);
  });
});
