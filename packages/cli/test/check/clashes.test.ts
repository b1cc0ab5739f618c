import { command, event, flow, participant, plan } from '@quadrille/core';
import { declarationOf, definitionOf } from '@quadrille/core/internal/flows';
import { expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';

const flowOf = (name: string, changes = {}) =>
  flow(name, {
    version: 1,
    starts: event(`${name}.begun`),
    completes: event(`${name}.done`),
    cancels: event(`${name}.dropped`),
    ...changes,
  });
const commandOf = (name: string, changes = {}) =>
  command(name, { asks: event(`${name}.asked`), succeeds: event(`${name}.ok`), ...changes });
const run = () => ({});
const wait = (context) => context.wait();
const [trip, other, a] = [flowOf('trip'), flowOf('other'), commandOf('a')];

const orchestrate = (owner, of, ...commands) =>
  owner.orchestrate(of, {
    plan: commands.reduce((steps, each) => steps.ask(each.name, each, run), plan(of)),
    deadline: '1h',
    complete: { run },
    cancel: { run },
  });
const serve = (owner, of, served) =>
  owner.serve(of, `${of.name}-${served.name}`, { command: served, undo: 'nothing', run: wait });
const choreograph = (owner, of, on) =>
  owner.origin(of, { complete: { on, run }, cancel: { on: [], deadline: '1h', run } });

/** A sound plan that asks `a`, and a third participant. */
function checkWith(add: (third) => unknown, publishes = []) {
  const [desk, supplier] = [participant('desk'), participant('supplier')];
  const third = participant('third', { publishes });
  orchestrate(desk, trip, a);
  serve(supplier, trip, a);
  add(third);
  return check([desk, supplier, third].map((each) => declarationOf(definitionOf(each))));
}

const TWINS = {
  'the same asks': commandOf('b', { asks: a.asks }),
  'a success as its asks': commandOf('b', { asks: a.succeeds }),
  'the same success': commandOf('b', { succeeds: a.succeeds }),
  'an undo as its asks': commandOf('b', {
    asks: event('a.undo', { type: 'record', namespace: 'quadrille', name: 'Recall', fields: [] }),
  }),
};

test.each(Object.entries(TWINS))('a second command with %s is refused by whoever sees both', (_, b) => {
  const remedy = 'Give each command events of its own.';
  expect(() => orchestrate(participant('desk'), trip, a, b)).toThrow(remedy);
  const supplier = participant('supplier');
  serve(supplier, trip, a);
  expect(() => serve(supplier, trip, b)).toThrow(remedy);
  const { findings, flows } = checkWith((third) => serve(third, trip, b));
  expect([findings[0], flows[0]]).toMatchObject([{ rule: 'shared-event', remedy }, { proved: false }]);
});

test.each<[string, string, (third) => unknown]>([
  ['awaited by a choreographed origin', 'shared-event', (third) => choreograph(third, other, a.succeeds)],
  [
    'emitted by a choreographed step',
    'shared-event',
    (third) => third.step(other, 'z', { on: other.starts, succeeds: a.succeeds, run: wait }),
  ],
  [
    'the start of another plan',
    'shared-event',
    (third) => orchestrate(third, flowOf('other', { starts: a.succeeds }), commandOf('b')),
  ],
  [
    'emitted by a reaction',
    'forged-event',
    (third) => third.reaction('echo', { on: a.asks, emits: [a.succeeds], run }),
  ],
])('an answer that is %s is rejected', (_, rule, add) => {
  const { findings, flows } = checkWith(add);
  expect(findings).toContainEqual(expect.objectContaining({ severity: 'error', rule, subject: 'a.ok' }));
  expect(flows.find(({ name }) => name === 'trip')?.proved).toBe(false);
  const supplier = participant('supplier');
  serve(supplier, trip, a);
  expect(() => add(supplier)).toThrow('a.ok is the "succeeds" of the command "a"');
});

test("a participant's own code may not publish a command", () => {
  expect(checkWith(run, [a.asks]).findings).toMatchObject([{ rule: 'forged-event', subject: 'a.asked' }]);
});

test('two flows may ask one command, and a reaction may listen to it', () => {
  const report = checkWith((third) => {
    orchestrate(third, other, a);
    serve(third, other, a);
    third.reaction('mail', { on: a.succeeds, run });
  });
  expect(report.findings).toEqual([]);
});

test('a command may take the events of one that it replaces from a version on', () => {
  const [supplier, next] = [participant('supplier'), flowOf('trip', { version: 2 })];
  const options = { undo: 'nothing', run: wait } as const;
  supplier.serve(next, 'old', { command: a, until: 2, ...options });
  supplier.serve(next, 'new', { command: { ...a, name: 'b' }, since: 2, ...options });
  expect(declarationOf(definitionOf(supplier)).handlers).toHaveLength(2);
});
