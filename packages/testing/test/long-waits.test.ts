import { participant } from '@quadrille/core';
import { afterAll, describe, expect, test } from 'vitest';
import { Cancelled, jobFlow, Refused, Started, Worked } from '../../core/test/runtime/job-flow.ts';
import { Nudged, patientOf } from '../../core/test/runtime/patient.ts';
import { simulate, specify, type World } from '../src/index.ts';

const { patient, approval } = patientOf();
const boss = participant('boss');
const run = () => ({ n: 0 });
const job = boss.origin(jobFlow, {
  complete: { on: Worked, run },
  cancel: { on: [Refused], deadline: '3d', run },
});

describe('reminders and early answers', async () => {
  const spec = await specify(patient);
  afterAll(spec.close);

  test('work under specify', async () => {
    await spec.given(Started, { n: 1 }).whenTimePasses('11h').thenEmitsNothing();
    await spec.given(Started, { n: 1 }).whenTimePasses('12h').thenEmits(Nudged, { n: 1 });
    const answered = spec.givenTransaction(({ tx, sagas, sagaId }) =>
      sagas.answer(tx, approval, sagaId, ({ succeed }) => succeed({ n: 5 }, { keep: 'early' })),
    );
    await answered.when(Started, { n: 1 }).thenEmits(Worked, { n: 5 });
    await answered.when(Cancelled, { n: 0 }).thenEmitsNothing(async ({ tx }) => {
      expect((await tx.query('select what from marks')).rows).toEqual([{ what: 'too-late: succeeded 5' }]);
    });
  });

  test('work under simulate', async () => {
    const scenario = async (world: World) => {
      const [front, back] = await Promise.all([world.start(boss), world.start(patient)]);
      for (const id of ['answered', 'ignored'])
        world.act(`begin ${id}`, () => front.transaction((tx) => front.begin(tx, job, id, { n: 1 })));
      for (const id of ['answered', 'stray']) {
        world.act(`answer ${id}`, () =>
          back.transaction((tx) =>
            back.answer(tx, approval, id, ({ succeed }) => succeed({ n: 5 }, { keep: 'early' })),
          ),
        );
      }
      world.eventually('the origin tells each ending', async (endings) => {
        for (const [id, state] of endings)
          expect(await front.transaction((tx) => front.statusOf(tx, job, id))).toMatchObject({
            state,
            data: { n: 0 },
          });
      });
    };
    const story = (await simulate(scenario, { runs: 3 })).flatMap(({ trace }) => trace).join('\n');
    expect(story).toContain('takes up an early answer for answered and succeeds');
    expect(story).toContain('takes up an early answer for stray and will never use it');
    expect(story).toContain(`gives a reminder for ignored and waits on → ${Nudged.name}`);
  }, 120_000);
});
