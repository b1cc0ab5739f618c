import { all, command, flow, participant, plan, since, until } from '@quadrille/core';
import { declarationOf, definitionOf, topologyOf } from '@quadrille/core/internal/flows';
import { expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import { mermaid } from '../../src/check/render/mermaid.ts';
import { CHAIN, ROUTES } from './routes.ts';
import { declare, eventNamed, type Sketch } from './sketch.ts';

const findingsOf = (next: Sketch, earlier = CHAIN) =>
  check(declare(next), { against: declare(earlier) }).findings;
const rulesOf = (next: Sketch, earlier?: Sketch) =>
  findingsOf(next, earlier).map(({ severity, rule, subject }) => `${severity} ${rule} ${subject}`);
const trip = (version: number) =>
  flow('trip', { version, starts: eventNamed('a'), completes: eventNamed('b'), cancels: eventNamed('c') });

test.each(Object.entries(ROUTES))('its advice on how to %s passes', (_, { tried, advice, advised }) => {
  const errors = findingsOf(tried).filter(({ severity }) => severity === 'error');
  expect(errors.map(({ remedy }) => remedy)).toContainEqual(expect.stringMatching(advice));
  expect(findingsOf(advised)).toEqual([]);
  // The steps are deployed first, and the origin's version rises afterwards.
  const [origin] = declare(CHAIN);
  const between = [origin!, ...declare(advised).slice(1)];
  expect(check(between, { against: declare(CHAIN) }).findings).toEqual([]);
  expect(check(declare(advised), { against: between }).findings).toEqual([]);
});

test('a renamed step goes by its new name, and may not lose its stored one', () => {
  const { tried, advised } = ROUTES['rename a step']!;
  expect(mermaid(topologyOf(declare(advised)))).toContain('shop<br>card');
  expect(findingsOf(tried, advised)[0]).toMatchObject({
    subject: 'shop/card',
    remedy: expect.stringContaining(`storedAs: 'pay'`),
  });
});

test('a replaced step may go once its version is past, and may not stop at one that has begun', () => {
  const { advised } = ROUTES['replace a step']!;
  const { pay: _, card, ...others } = advised.steps;
  const tidied = { ...advised, steps: { ...others, card: { ...card!, since: undefined } } };
  expect(rulesOf(tidied, advised)).toEqual([
    'warning handler-removed shop/pay',
    'warning trigger-changed shop/card',
  ]);
  expect(rulesOf(advised, { ...CHAIN, version: 2 })).toEqual([
    'error trigger-changed shop/pay',
    'error handler-added shop/card',
  ]);
});

test('a version that no step covers is found', () => {
  const { advised } = ROUTES['replace a step']!;
  const gap = {
    ...advised,
    version: 3,
    steps: { ...advised.steps, card: { ...advised.steps.card!, since: 3 } },
  };
  expect(findingsOf(gap)).toMatchObject([{ rule: 'never-completes', trace: { flowVersion: 2 } }]);
});

test('a step that nothing waits for is retired, and a reaction too', () => {
  const { advised: earlier } = ROUTES['add a step that nothing waits for']!;
  const reactions = { mail: { on: 'completed', emits: [] } };
  expect(findingsOf(CHAIN, earlier)).toMatchObject([{ remedy: expect.stringContaining('marked "retired"') }]);
  const visa = { ...earlier.steps.visa!, retired: true };
  expect(findingsOf({ ...earlier, steps: { ...earlier.steps, visa } }, earlier)).toEqual([]);

  const mailOf = (options: object) => {
    const mail = participant('mail');
    mail.reaction('send', { on: eventNamed('completed'), run() {}, ...options });
    const next = [...declare(CHAIN), declarationOf(definitionOf(mail))];
    return check(next, { against: declare({ ...CHAIN, reactions }) }).findings;
  };
  expect(mailOf({})).toMatchObject([
    { severity: 'warning', remedy: expect.stringContaining(`storedAs: 'react'`) },
  ]);
  expect(mailOf({ storedAs: 'react' })).toEqual([]);
});

test("the step that serves a plan's command can be replaced", () => {
  const pay = command('pay', { asks: eventNamed('pay.asked'), succeeds: eventNamed('pay.done') });
  const rulesWith = (steps: Record<string, object>) => {
    const [desk, ends] = [participant('desk'), { run: () => ({}) }];
    const asking = plan(trip(2)).ask('paid', pay, () => ({}));
    desk.orchestrate(trip(2), {
      plan: asking,
      earlier: { 1: asking },
      deadline: '1h',
      complete: ends,
      cancel: ends,
    });
    for (const [name, versions] of Object.entries(steps))
      desk.serve(trip(2), name, { command: pay, undo: 'nothing', run: ({ wait }) => wait(), ...versions });
    return check([declarationOf(definitionOf(desk))]).findings.map(({ rule }) => rule);
  };
  expect(rulesWith({ old: { until: 2 }, next: { since: 2 } })).toEqual([]);
  expect(rulesWith({ old: {}, next: { since: 2 } })).toEqual(['served-twice']);
  expect(rulesWith({ old: { until: 2 } })).toEqual(['may-skip']);
});

test('a flow that gets a plan must end its old steps at that version', () => {
  const pay = command('pay', { asks: eventNamed('pay.asked'), succeeds: eventNamed('pay.done') });
  const [Old, ends] = [eventNamed('old.done'), { run: () => ({}) }];
  const releaseOf = (version: number, rollout: object) => {
    const desk = participant('desk');
    const undo = { emits: eventNamed('old.undone'), ...ends };
    desk.step(trip(version), 'old', {
      on: eventNamed('a'),
      succeeds: Old,
      run: ({ wait }) => wait(),
      undo,
      ...rollout,
    });
    if (version === 1)
      desk.origin(trip(1), { complete: { on: Old, ...ends }, cancel: { on: [], deadline: '1h', ...ends } });
    else {
      desk.serve(trip(2), 'pay', { command: pay, undo: 'nothing', run: ({ wait }) => wait() });
      desk.orchestrate(trip(2), {
        plan: plan(trip(2)).ask('paid', pay, () => ({})),
        earlier: { 1: { completeOn: Old, cancelOn: [] } },
        deadline: '1h',
        complete: ends,
        cancel: ends,
      });
    }
    return [declarationOf(definitionOf(desk))];
  };
  const findingsWith = (rollout: object) =>
    check(releaseOf(2, rollout), { against: releaseOf(1, {}) }).findings;
  const advised = [{ rule: 'unplanned-step', remedy: expect.stringContaining('give it until: 2') }];
  expect([findingsWith({}), findingsWith({ retired: true })]).toMatchObject([advised, advised]);
  expect(findingsWith({ until: 2 })).toEqual([]);
});

test('names that clash and versions that leave nothing are refused as they are declared', () => {
  const shop = participant('shop');
  const [A, B] = [eventNamed('x'), eventNamed('y')];
  const adding = (name: string, options: object) => () =>
    shop.step(trip(1), name, { on: A, succeeds: B, run: ({ wait }) => wait(), ...options });
  adding('card', { storedAs: 'pay' })();
  expect(adding('pay', {})).toThrow('two handlers named "pay"');
  expect(adding('other', { storedAs: 'card' })).toThrow('two handlers named "card"');
  expect(adding('other', { storedAs: '' })).toThrow(/name/);
  expect(adding('other', { since: 2, until: 2 })).toThrow('takes part in no version');
  expect(adding('other', { on: until(2, A) })).toThrow('Put it in all()');
  expect(() => all({ a: until(2, A), b: since(3, B) })).toThrow('sagas of version 2');
});
