import { definitionOf } from '@quadrille/core/internal/flows';
import { afterAll, expect, test } from 'vitest';
import { check } from '../../../packages/cli/src/check/check.ts';
import type { Move as CheckerMove } from '../../../packages/cli/src/check/finding.ts';
import { BROKEN_FLOWS } from '../../../packages/cli/test/check/broken-flows.ts';
import { build, declare, eventNamed, type Steering } from '../../../packages/cli/test/check/sketch.ts';
import { findPostgres } from '../../../packages/testing/src/scratch/server.ts';
import { Databases } from '../../../packages/testing/src/simulation/databases.ts';
import { Run } from '../../../packages/testing/src/simulation/run.ts';

const sagaId = 'trip-1';
const databases = new Databases(await findPostgres({}));
afterAll(() => databases.drop());

const CASES = Object.entries(BROKEN_FLOWS).flatMap(([name, sketch]) =>
  check(declare(sketch))
    .findings.filter(({ breaks }) => breaks)
    .map(({ rule, subject, trace }) => ({ name, sketch, rule, subject, trace: trace! })),
);

test('at least ten flows have a trace that ends in a broken guarantee', () => {
  expect(new Set(CASES.map(({ name }) => name)).size).toBeGreaterThanOrEqual(10);
});

test.each(CASES)(
  'the real engine reproduces $rule of $subject in $name',
  async ({ sketch, rule, subject, trace }) => {
    const { participants, origin } = build(sketch);
    const outcomeOf = (step: string) =>
      trace.moves.flatMap((move) =>
        move.kind === 'deliver' && `${move.participant}/${move.handler}` === step ? (move.outcome ?? []) : [],
      );
    const deps: Steering = { outcome: (step) => outcomeOf(step)[0] ?? 'succeeded' };
    // The saga is begun by the release that the trace names.
    const handler = definitionOf(participants[0]!).handlers.get(origin.name)!;
    if (handler.kind === 'origin') Object.assign(handler.flow, { version: trace.flowVersion });

    const run = await Run.begin(
      databases,
      async (world) => {
        const [desk] = await Promise.all(participants.map((each) => world.start(each, { deps })));
        world.act('begin', () => desk!.transaction((tx) => desk!.begin(tx, origin, sagaId, {})));
        for (const move of trace.moves) {
          if (move.kind !== 'publish' || move.handler) continue;
          world.act(move.emits, () =>
            desk!.transaction((tx) => desk!.publish(tx, eventNamed(move.emits), sagaId, {})),
          );
        }
      },
      1,
    );
    await run.make({ kind: 'chore', name: 'begin' });
    for (const move of trace.moves) {
      for (const relay of run.options()) if (relay.kind === 'relay') await run.make(relay);
      expect(await follow(run, move)).toBe(true);
      const { commits } = run.system;
      const emitted = commits
        .flatMap(({ outbox }) => outbox.filter(({ schema }) => schema))
        .map(({ event }) => event);
      expect(emitted).toEqual(move.emits ? [move.emits] : []);
      const actions = commits.flatMap(({ activities }) => activities).map(({ action }) => action);
      expect(move.kind === 'publish' ? undefined : actions).toEqual(
        'action' in move ? [move.action] : undefined,
      );
    }
    expect(await run.finish()).toContainEqual({
      rule,
      subject,
      message: expect.stringMatching(/breaks G[34]/),
    });
  },
);

async function follow(run: Run, move: CheckerMove) {
  const { participant, handler } = move;
  if (!handler) return run.make({ kind: 'chore', name: move.emits! });
  if (move.kind === 'deliver' || move.kind === 'publish')
    return run.make({
      kind: 'work',
      participant,
      jobs: [{ handler, sagaId, kind: 'event', event: move.event }],
    });
  if (move.kind !== 'deadline')
    throw new Error(`A fixture now needs "${move.kind}". Teach this test to follow it.`);
  await run.make({ kind: 'wait', milliseconds: 60_000 });
  return run.make({ kind: 'work', participant, jobs: [{ handler, sagaId, kind: 'deadline' }] });
}
