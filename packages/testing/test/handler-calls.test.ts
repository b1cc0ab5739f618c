import { afterAll, describe, expect, test, vi } from 'vitest';
import { simulate, specify, type World } from '../src/index.ts';
import { approval, desk, Recalled, Reordered, sale, Signed } from './till/signing.ts';
import { Approved, Closed, Opened, Voided } from './till/till.ts';

// A simulation is slow on PGlite.
vi.setConfig({ testTimeout: 300_000 });

describe("the calls in a handler's context", async () => {
  const spec = await specify(desk);
  afterAll(spec.close);
  const begun = spec.givenTransaction(({ tx, sagas, sagaId }) =>
    sagas.begin(tx, sale, sagaId, { quantity: 1 }),
  );

  test('work under specify', async () => {
    await spec.when(Reordered, {}).thenEmits(Opened, { quantity: 2 });
    await begun.when(Recalled, {}).thenEmits(Voided, { reason: 'Recalled.' });
    await begun.given(Opened, { quantity: 1 }).when(Signed, {}).thenEmits(Approved, {});
  });

  test('work under simulate, in groups and alone', async () => {
    const scenario = async (world: World) => {
      const front = await world.start(desk);
      for (const id of ['kept', 'raced']) {
        world.act(`order ${id}`, () => front.transaction((tx) => front.publish(tx, Reordered, id, {})));
      }
      world.whenWaiting(approval, (sagaId) =>
        front.transaction(async (tx) => {
          await front.publish(tx, Signed, sagaId, {});
          if (sagaId === 'raced-again') await front.publish(tx, Recalled, sagaId, {});
        }),
      );
    };
    const runs = await simulate(scenario, { runs: 4, without: ['deadlines', 'cancels'] });
    const story = runs.flatMap(({ trace }) => trace).join('\n');
    expect(runs.map(({ endings }) => endings.size)).toEqual([2, 2, 2, 2]);
    expect(story).toMatch(new RegExp(`sign gets signed for kept-again and reacts → ${Approved.name}`));
    expect(story).toMatch(new RegExp(`recall gets recalled for raced-again and reacts → ${Voided.name}`));
    expect(story).toContain(`→ ${Closed.name}`);
  });
});
