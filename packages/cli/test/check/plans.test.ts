import { command, event, flow, participant, plan } from '@quadrille/core';
import { declarationOf, definitionOf, topologyOf } from '@quadrille/core/internal/flows';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import { Budget } from '../../src/check/explore/budget.ts';
import type { Report } from '../../src/check/finding.ts';
import { defectOfPlan } from '../../src/check/plans/explore-plan.ts';
import type { Plan, Turn } from '../../src/check/plans/types.ts';
import { reportText } from '../../src/check/render/text.ts';
import { holdsByBruteForce } from './plan-brute-force.ts';

const empty = (name: string) => event<object>(name, { type: 'record', name: 'Empty', fields: [] });
const tripAt = (version: number) =>
  flow('trip', { version, starts: empty('begun'), completes: empty('booked'), cancels: empty('dropped') });

interface Ask {
  pivot?: boolean;
  refuses?: boolean;
  /** Changes to the step that would fit, or null for no step. */
  step?: object | null;
}
type Node = Ask | { when: Node[] } | { each: Node[] } | { together: Node[][] };

/** Asks are named a, b, c and so on, in the order written. */
function declare(nodes: Node[], { version = 1, earlier = {} } = {}) {
  const [trip, desk, supplier] = [tripAt(version), participant('desk'), participant('supplier')];
  let [asks, others, isPast] = [0, 0, false];
  const add = (steps, node: Node) => {
    if ('when' in node)
      return steps.when(
        `when${others++}`,
        () => true,
        (inner) => node.when.reduce(add, inner),
      );
    if ('each' in node)
      return steps.each(
        `each${others++}`,
        () => [],
        (inner) => node.each.reduce(add, inner),
      );
    if ('together' in node)
      return steps.together(...node.together.map((branch) => (inner) => branch.reduce(add, inner)));
    const name = 'abcdefghijklmnop'[asks++]!;
    const refuses = node.refuses ? empty(`${name}.refused`) : undefined;
    const asked = command(name, { asks: empty(`${name}.asked`), succeeds: empty(`${name}.done`), refuses });
    // A step that can refuse cannot be declared as one after the pivot.
    const phase = node.pivot ? 'pivot' : isPast && !refuses ? 'after-pivot' : undefined;
    const undo = phase ? undefined : { run() {} };
    isPast ||= node.pivot === true;
    if (node.step !== null)
      supplier.serve(trip, name, { command: asked, phase, undo, run: ({ wait }) => wait(), ...node.step });
    return steps[node.pivot ? 'pivot' : 'ask'](name, asked, () => ({}));
  };
  const steps = nodes.reduce(add, plan(trip));
  desk.orchestrate(trip, {
    plan: steps,
    earlier,
    deadline: '1h',
    complete: { run: () => ({}) },
    cancel: { run: () => ({}) },
  });
  return Object.assign(
    [desk, supplier].map((each) => declarationOf(definitionOf(each))),
    { steps, supplier },
  );
}

function partsOf(nodes: Node[]) {
  const [{ origins, steps }] = topologyOf(declare(nodes)).flows;
  return { steps, plan: origins[0]!.orchestration!.plans[0]! };
}

const rulesIn = ({ findings }: Report) =>
  findings.map(({ severity, rule, subject }) => `${severity} ${rule} ${subject}`);
const call = async () => undefined;
const CHECKOUT: Node[] = [
  { each: [{ refuses: true }] },
  {
    together: [
      [{ refuses: true, step: { effect: { call, lookup: call, reverse: call } } }],
      [{}, { when: [{ refuses: true }] }],
    ],
  },
  { pivot: true, refuses: true, step: { effect: { call, lookup: call } } },
  { each: [{}] },
];

describe('a plan', () => {
  test('is proved, and the report says how far its branches were tried', () => {
    const report = check(declare(CHECKOUT), { maxStates: 5000 });
    expect(report).toMatchObject({ ok: true, findings: [], flows: [{ proved: true }] });
    expect(reportText(report)).toMatch(/none, one and two[^]*reverse order[^]*pivot/);
  });

  test.each<[string, Node[], string, RegExp]>([
    [
      'a step that can refuse after the pivot',
      [{ pivot: true }, { refuses: true }],
      'refuses-after-pivot supplier/b',
      /before the pivot/,
    ],
    ['a command that nobody serves', [{}, { step: null }], 'not-served b', /serve\(\)/],
    [
      'a step before the pivot with no undo',
      [{ step: { undo: undefined } }, { pivot: true }],
      'no-undo supplier/a',
      /make it the pivot/,
    ],
    [
      'a pivot whose step does not say so',
      [{ pivot: true, step: { phase: undefined } }],
      'wrong-phase supplier/a',
      /phase: 'pivot'/,
    ],
    ['a step that may skip its command', [{ step: { from: 'now' } }], 'may-skip supplier/a', /Remove "from"/],
  ])('with %s is rejected, with the remedy', (_, nodes, finding, remedy) => {
    const report = check(declare(nodes));
    expect([report.ok, rulesIn(report)[0]]).toEqual([false, `error ${finding}`]);
    expect(report.findings[0]?.remedy).toMatch(remedy);
  });

  test('may have a step with nothing to undo, but none that events trigger', () => {
    const system = declare([{ step: { undo: 'nothing' } }]);
    expect(rulesIn(check(system))).toEqual([]);
    system.supplier.step(tripAt(1), 'old', {
      on: empty('begun'),
      succeeds: empty('old.done'),
      run: ({ wait }) => wait(),
    });
    expect(rulesIn(check([system[0]!, declarationOf(definitionOf(system.supplier))]))).toEqual([
      'error unplanned-step supplier/old',
    ]);
  });

  test('may change only under a new version, with the old one kept', () => {
    const against = declare([{}]);
    const changed = (options = {}) => rulesIn(check(declare([{}, {}], options), { against }));
    expect(changed()).toEqual(['error plan-changed desk/trip']);
    expect(changed({ version: 2 })).toEqual(['error plan-changed desk/trip']);
    expect(changed({ version: 2, earlier: { 1: against.steps } })).toEqual([]);
  });

  test('keeps a step for as long as a plan asks it', () => {
    const first = declare([{}, {}]);
    const both = [declare([{}], { version: 2, earlier: { 1: first.steps } })[0]!, first[1]!];
    const removal = (now, against) =>
      check(now, { against }).findings.find(({ rule }) => rule === 'handler-removed');
    const alone = declare([{}], { version: 2 });
    const kept = { severity: 'error', remedy: expect.stringMatching(/^Keep it while a plan asks it/) };
    expect(removal(declare([{}, { step: null }]), first)).toMatchObject(kept);
    expect(removal([both[0], alone[1]], both)).toMatchObject(kept);
    expect(removal(alone, both)).toMatchObject({ severity: 'warning' });
    expect(removal(alone, [alone[0], first[1]])).toMatchObject({ severity: 'warning' });
  });

  test.each([
    { on: ['a.undo', 'b.done'], emits: 'a.undone' },
    { on: ['wrong.undo'], emits: 'a.undone' },
    { on: [], emits: 'a.undone' },
    { on: ['a.undo'], emits: 'a.released' },
  ])('is rejected if a declarations file gives its step the undo %j', (undo) => {
    const [desk, supplier] = declare([{}, {}]);
    const [a, b] = supplier!.handlers;
    const report = check([desk!, { ...supplier!, handlers: [{ ...a!, undo }, b!] }]);
    expect(rulesIn(report)).toEqual(['error command-mismatch supplier/a']);
    expect(report.findings[0]?.remedy).toContain('{"on":["a.undo"],"emits":"a.undone"}');
  });
});

const second = (real: Plan) => [...real.asks.keys()][1];

/** Each stands for a mistake in the runtime's own decisions. */
const DEFECTS: Record<string, (real: Plan) => Plan['turns']> = {
  G8: (real) => (from, cue) =>
    real.turns(from, cue).flatMap(function hasty(turn): Turn[] {
      const undo = turn.sends.find(({ ask, request }) => request === 'recall' && ask === second(real));
      if (!undo) return [turn];
      const rest = real.turns(turn.to, { ask: undo.ask, answer: 'recalled' }).flatMap(hasty);
      return rest.map((next) => ({ ...next, sends: [...turn.sends, ...next.sends] }));
    }),
  G9: (real) => (from, cue) =>
    real.turns(from, cue).flatMap((turn) => {
      const halt = turn.sends.find(({ ask, request }) => request === 'recall' && real.asks.get(ask)?.phase);
      return halt ? real.turns(turn.to, { ask: halt.ask, answer: 'recalled' }) : turn;
    }),
};

describe('the search of a plan', () => {
  test.each(Object.entries(DEFECTS))(
    'finds a runtime that breaks %s, as brute force does',
    (breaks, spoil) => {
      const { plan: real, steps } = partsOf([{}, {}, { pivot: true }]);
      const spoilt = { ...real, turns: spoil(real) };
      expect(defectOfPlan(spoilt, new Budget(10_000))?.breaks).toBe(breaks);
      expect([holdsByBruteForce(real, steps), holdsByBruteForce(spoilt, steps)]).toEqual([true, false]);
    },
  );

  test('agrees with brute force on random plans', () => {
    const step = fc.oneof(
      { weight: 8, arbitrary: fc.constant({}) },
      fc.constant({ undo: undefined }),
      fc.constant(null),
      fc.constant({ retired: true }),
    );
    const ask = fc.record({ refuses: fc.boolean(), step });
    const node = fc.oneof(
      ask,
      ask.map((inner) => ({ when: [inner] })),
      ask.map((inner) => ({ each: [inner] })),
      fc.tuple(ask, ask).map(([a, b]) => ({ together: [[a], [b]] })),
    );
    const pivot = ask.map((each) => ({ ...each, pivot: true }));
    const plans = fc.oneof(
      fc.tuple(node, node),
      fc.tuple(node, pivot),
      fc.tuple(ask, pivot, node),
      fc.tuple(pivot, node),
    );
    const verdicts = fc.sample(plans, { seed: 13, numRuns: 60 }).map((nodes) => {
      const { plan: real, steps } = partsOf(nodes);
      const isProved = check(declare(nodes)).ok;
      expect({ nodes, holds: holdsByBruteForce(real, steps) }).toEqual({ nodes, holds: isProved });
      return isProved;
    });
    expect(new Set(verdicts)).toEqual(new Set([true, false]));
  });
});
