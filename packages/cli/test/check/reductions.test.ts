import { topologyOf } from '@quadrille/core/internal/flows';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../src/check/explore/budget.ts';
import { explain } from '../../src/check/explore/explain.ts';
import { scenariosOf } from '../../src/check/explore/scenarios.ts';
import { violationsIn } from '../../src/check/explore/violations.ts';
import { bruteForce } from './brute-force.ts';
import { declare, type Sketch, type StepSketch } from './sketch.ts';

const rarely = <Value>(value: Value) =>
  fc.constantFrom(undefined, undefined, undefined, undefined, undefined, value);

/** Flows that mostly get somewhere: a step is triggered by earlier ones, but undone by anything. */
function flowsOf(size: number): fc.Arbitrary<Sketch> {
  const names = ['a', 'b', 'c', 'd'].slice(0, size);
  const events = (suffix: string, upTo = size) => names.slice(0, upTo).map((name) => `${name}.${suffix}`);
  const unwinders = [...events('failed'), ...events('undone'), 'outside', 'echo'];
  const step = (index: number) =>
    fc
      .record({
        on: fc.oneof(
          {
            weight: 5,
            arbitrary: fc.subarray(['started', ...events('done', index)], {
              minLength: 1,
              maxLength: index === 0 ? 1 : 2,
            }),
          },
          { weight: 1, arbitrary: fc.constantFrom(...unwinders).map((event) => [event]) },
        ),
        succeeds: fc.oneof(rarely('a.done'), rarely(undefined), rarely('completed')),
        refuses: fc.boolean(),
        effect: fc.constantFrom(false, false, true),
        undoOn: fc.subarray([...unwinders, ...events('done')], { maxLength: 2 }),
        noUndo: rarely(true),
        versions: fc.oneof(rarely({ since: 2 }), rarely({ until: 2 })),
        retired: fc.oneof(rarely(true), rarely(undefined)),
        cancels: fc.oneof(rarely('aborted'), rarely(undefined)),
      })
      .map(({ noUndo, undoOn, versions, ...rest }): StepSketch => ({
        ...rest,
        ...versions,
        undoOn: !noUndo && undoOn.filter((event) => !rest.on.includes(event)),
      }));
  return fc
    .record({
      steps: fc.tuple(...names.map((_, index) => step(index))),
      complete: fc.subarray(events('done'), { minLength: 1 }),
      laterPart: fc.boolean(),
      cancel: fc.subarray(unwinders),
      publishes: rarely(['outside']),
      echoes: fc.option(fc.constantFrom(...events('done'), ...events('undone'), 'cancelled'), { freq: 2 }),
    })
    .map(({ steps, complete, laterPart, echoes, ...rest }) => ({
      ...rest,
      version: 2,
      steps: Object.fromEntries(names.map((name, index) => [name, steps[index]!])),
      complete: complete.map((event, index) => (laterPart && index === 1 ? `${event}@2` : event)),
      reactions: echoes ? { mirror: { on: echoes, emits: ['echo'] } } : undefined,
    }));
}

/** A sound flow with a point of no return, in which any part may have gone wrong. */
function committingFlows(): fc.Arbitrary<Sketch> {
  const mostly = <Value>(right: Value, ...wrong: Value[]) =>
    fc.oneof(
      { weight: 4, arbitrary: fc.constant(right) },
      { weight: 1, arbitrary: fc.constantFrom(...wrong) },
    );
  const before = (on: fc.Arbitrary<string>) =>
    fc.record<StepSketch>({
      on,
      refuses: fc.boolean(),
      effect: mostly(false, true),
      undoOn: mostly<string[] | false>([], false, ['p.failed'], ['outside'], ['p.done']),
    });
  return fc.record<Sketch>({
    version: fc.constant(2),
    steps: fc.record({
      a: before(fc.constant('started')),
      b: before(mostly('a.done', 'started', 'go')),
      p: fc.record<StepSketch>({
        phase: fc.constant('pivot'),
        on: mostly<string | string[]>('go', 'b.done', ['b.done', 'go@2']),
        refuses: mostly(true, false),
        effect: mostly(false, true),
      }),
      z: fc.record<StepSketch>({
        phase: mostly<StepSketch['phase']>('after-pivot', undefined),
        on: mostly('p.done', 'go', 'a.done'),
        since: mostly(undefined, 2),
      }),
    }),
    commit: fc.record({
      on: mostly<string | string[]>('b.done', 'a.done', ['a.done', 'b.done']),
      refusal: mostly<string | undefined>('p.failed', undefined, 'b.failed', 'outside'),
      since: mostly(1, 2),
    }),
    complete: mostly(['z.done'], ['p.done'], ['p.done', 'z.done@2'], ['a.done', 'z.done']),
    cancel: fc.oneof(
      fc.constant(['a.failed', 'b.failed', 'p.failed']),
      fc.subarray(['a.failed', 'b.failed', 'p.failed', 'a.undone', 'outside']),
    ),
    publishes: mostly(undefined, ['outside']),
  });
}

function compare(sketch: Sketch, delivery: 'exactly-once' | 'any-number') {
  const system = topologyOf(declare(sketch));
  const flow = system.flows[0]!;
  const origin = flow.origins[0]!;
  return [...scenariosOf(system, flow)]
    .filter(({ setting }) => !setting.beforeRetirement)
    .flatMap((scenario) => {
      const budgets = { proof: new Budget(1e6), shortening: new Budget(1e6) };
      const findings = [...violationsIn(origin, scenario, budgets)].map((found) =>
        explain(origin, found, scenario),
      );
      const brute = bruteForce(system, scenario.setting.flowVersion, delivery);
      const { distances, completes, keepsG9 } = brute.explore();
      expect(keepsG9 || findings.some(({ severity }) => severity === 'error')).toBe(true);
      for (const fault of distances.keys()) {
        if (fault.startsWith('no-undo-before')) distances.delete(fault.replace('-before-refusal', ''));
      }

      const lengths = new Map<string, number>();
      for (const { rule, subject, trace } of findings.filter((finding) => finding.trace)) {
        const fault = `${rule.replace('never-completes', 'stalls')} ${subject}`;
        expect(brute.follow(trace!.moves)).toContain(fault);
        lengths.set(fault, trace!.moves.length);
      }
      expect(lengths).toEqual(distances);
      expect(findings.some(({ rule }) => rule === 'never-completes')).toBe(!completes);
      return findings.map(({ rule }) => rule);
    });
}

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);

test.each([
  { size: 2, delivery: 'exactly-once', flows: 40 },
  { size: 3, delivery: 'any-number', flows: 60 },
  { size: 4, delivery: 'any-number', flows: 8 },
] as const)(
  'finds what brute force finds, in as few moves: $size steps, delivery $delivery',
  ({ size, delivery, flows }) => {
    const rules = new Set<string>();
    fc.assert(
      fc.property(flowsOf(size), (sketch) => {
        for (const rule of compare(sketch, delivery)) rules.add(rule);
      }),
      { seed: 20 + size, numRuns: flows * SCALE },
    );
    // Agreement on flows with nothing to find would prove little.
    expect(rules.size).toBeGreaterThanOrEqual(6);
  },
  60_000 * SCALE,
);

test(
  'finds what brute force finds in flows with a point of no return',
  () => {
    const verdicts = fc
      .sample(committingFlows(), { seed: 9, numRuns: 40 * SCALE })
      .map((sketch) => compare(sketch, 'any-number'));
    expect(verdicts).toContainEqual([]);
    expect(verdicts.flat()).toEqual(
      expect.arrayContaining([
        'commit-too-early',
        'cancelled-after-pivot',
        'never-ends',
        'no-undo-before-refusal',
      ]),
    );
  },
  60_000 * SCALE,
);
