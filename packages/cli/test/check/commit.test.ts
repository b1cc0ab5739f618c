import { topologyOf } from '@quadrille/core/internal/flows';
import { expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import type { Report } from '../../src/check/finding.ts';
import { mermaid } from '../../src/check/render/mermaid.ts';
import { reportText } from '../../src/check/render/text.ts';
import { declare, type Sketch, type StepSketch } from './sketch.ts';

const COMMIT = { on: 'card.done', refusal: 'ship.failed' };
const STEPS: Record<string, StepSketch> = {
  stock: { on: 'started', refuses: true },
  card: { on: 'stock.done', refuses: true, effect: true },
  ship: { on: 'go', phase: 'pivot', refuses: true, effect: true },
  capture: { on: 'ship.done', phase: 'after-pivot', effect: true },
};

type Changes = Partial<Omit<Sketch, 'steps'>> & { steps?: Record<string, Partial<StepSketch>> };

function shipping({ steps = {}, ...rest }: Changes = {}) {
  const names = Object.keys({ ...STEPS, ...steps });
  return declare({
    commit: COMMIT,
    complete: 'capture.done',
    cancel: ['stock.failed', 'card.failed', 'ship.failed'],
    ...rest,
    steps: Object.fromEntries(names.map((name) => [name, { ...STEPS[name]!, ...steps[name] }])),
  });
}

const rulesIn = ({ findings }: Report) => findings.map(({ rule, subject }) => `${rule} ${subject}`);

test('a flow with a point of no return is proved and drawn', () => {
  const report = check(shipping());
  expect(report).toMatchObject({ ok: true, findings: [], flows: [{ proved: true, hasPivot: true }] });
  expect(reportText(report)).toContain('once the pivot has taken effect');
  expect(mermaid(topologyOf(shipping()))).toMatch(
    /(n\d)\{\{"desk<br>go<br>no return"\}\}[^]*(n\d)\{\{"ship<br>work<br>the pivot"\}\}[^]*\1 -->\|"go"\| \2/,
  );
});

test.each<[string, Changes, string[], string]>([
  [
    'a pivot with no commit',
    { commit: undefined, steps: { ship: { on: 'card.done' } } },
    ['no-commit capture/work', 'no-commit ship/work'],
    'Give the origin a "commit"',
  ],
  [
    'a pivot that does not wait for the go-ahead',
    { steps: { ship: { on: 'card.done' } } },
    ['cancelled-after-pivot capture/work', 'cancelled-after-pivot ship/work', 'never-ends desk/trip'],
    'Trigger it by the go-ahead, go',
  ],
  [
    'a go-ahead that does not wait for a refusal',
    { commit: { ...COMMIT, on: 'stock.done' }, complete: ['card.done', 'capture.done'] },
    ['commit-too-early card/work'],
    'wait for card.done',
  ],
  [
    'a go-ahead that does not wait for what completion does',
    { steps: { mail: { on: 'started' } }, complete: ['mail.done', 'capture.done'] },
    ['commit-too-early mail/work'],
    'wait for mail.done',
  ],
  [
    'a refusal of the pivot that the commit does not name',
    { commit: { on: 'card.done' } },
    ['never-ends desk/trip'],
    'Make ship.failed the commit.refusal',
  ],
  [
    'a refusal of the pivot that cancels nothing',
    { cancel: ['stock.failed', 'card.failed'] },
    ['refusal-ends-by-deadline ship/work'],
    'Add ship.failed to cancel.on',
  ],
  [
    'a step after the pivot that does not say so',
    { steps: { capture: { phase: undefined } } },
    ['wrong-phase capture/work'],
    "phase: 'after-pivot'",
  ],
  [
    'a step that can refuse after the pivot',
    { steps: { capture: { phase: undefined, refuses: true } } },
    ['wrong-phase capture/work', 'commit-too-early capture/work'],
    'remove its refusal',
  ],
  [
    'a step that runs beside a pivot that can refuse',
    { steps: { capture: { on: 'go' } }, complete: ['ship.done', 'capture.done'] },
    ['cancelled-after-pivot capture/work'],
    "by the pivot's success",
  ],
  ['two pivots', { steps: { capture: { phase: 'pivot' } } }, ['wrong-phase ship/work'], 'Keep one'],
  [
    'a pivot from now',
    { steps: { ship: { from: 'now' } } },
    ['may-skip ship/work', 'never-ends desk/trip', 'never-completes desk/trip'],
    'Remove "from"',
  ],
  [
    'a retired step after the pivot',
    { steps: { capture: { retired: true } }, complete: 'ship.done' },
    ['may-skip capture/work'],
    'Remove "retired"',
  ],
  [
    'a pivot that is newer than the commit',
    { version: 2, steps: { ship: { since: 2 } } },
    ['wrong-phase desk/trip', 'never-ends desk/trip', 'never-completes desk/trip'],
    'the same as commit.since',
  ],
  [
    'a step before the pivot with no undo',
    { steps: { card: { undoOn: false, effect: false } } },
    ['no-undo-before-refusal card/work'],
    'run it after the pivot',
  ],
  [
    'an undo that the go-ahead does not rule out',
    { steps: { stock: { undoOn: ['withdrawn'] } }, publishes: ['withdrawn'] },
    ['completed-but-undone stock/work', 'stalls desk/trip'],
    'Take withdrawn out',
  ],
])('rejects %s, with the remedy', (_, changes, rules, remedy) => {
  const report = check(shipping(changes));
  expect([report.ok, rulesIn(report)]).toEqual([false, rules]);
  expect(report.findings.map((finding) => finding.remedy).join('\n')).toContain(remedy);
});

test('holds a declarations file to what a step in code cannot get wrong', () => {
  const spoilt = JSON.stringify(shipping())
    .replace(
      '{"lookup":true,"reverse":false},"phase":"pivot"',
      '{"lookup":false,"reverse":false},"phase":"pivot"',
    )
    .replace(
      '"succeeds":"capture.done"',
      '$&,"refuses":"capture.failed","undo":{"on":[],"emits":"capture.undone"}',
    );
  expect(rulesIn(check(JSON.parse(spoilt)))).toEqual(
    expect.arrayContaining([
      'no-lookup ship/work',
      'wrong-phase capture/work',
      'refuses-after-pivot capture/work',
    ]),
  );
});

test('points a step that cannot be undone to the pivot, and accepts the advice under a new version', () => {
  const card = STEPS.card!;
  const trip = { complete: 'ship.done', cancel: ['card.failed'] };
  const steps = (ship: StepSketch) => ({ card: { ...card, on: 'started' }, ship });
  const against = declare({ ...trip, steps: steps({ on: 'card.done', undoOn: false }) });
  expect(check(against).findings).toMatchObject([
    { rule: 'no-undo', remedy: expect.stringContaining("phase: 'pivot'") },
  ]);

  const pivot = steps({ on: ['card.done', 'go@2'], phase: 'pivot' });
  const next = declare({ ...trip, version: 2, commit: { on: 'card.done', since: 2 }, steps: pivot });
  expect(check(next, { against })).toMatchObject({
    ok: true,
    flows: [{ versions: [2, 1] }],
    findings: [{ rule: 'no-undo', trace: { flowVersion: 1 } }],
  });
});

test.each<[string, Changes, Changes, string?]>([
  ['added', { commit: undefined }, {}, 'give the commit since: 2'],
  [
    'added with a new version, but for old sagas too',
    { commit: undefined },
    { version: 2 },
    'give the commit since: 2',
  ],
  ['removed', {}, { commit: undefined, version: 2 }, 'Keep the commit'],
  ['put off', {}, { commit: { ...COMMIT, since: 2 }, version: 2 }, 'with since: 1'],
  ['given another go-ahead', {}, { commit: { ...COMMIT, emits: 'onward' } }, 'Keep go'],
  ['given another refusal', {}, { commit: { on: 'card.done' } }, 'Keep commit.refusal'],
  ['made to wait for more', {}, { commit: { ...COMMIT, on: ['card.done', 'stock.done'] } }, 'since(2, …)'],
  [
    'made to wait for more in new sagas',
    {},
    { commit: { ...COMMIT, on: ['card.done', 'stock.done@2'] }, version: 2 },
  ],
])('judges a commit that is %s', (_, before, after, remedy) => {
  const { findings } = check(shipping(after), { against: shipping(before) });
  expect(findings.filter(({ rule }) => rule === 'commit-changed')).toMatchObject(
    (remedy ? [remedy] : []).map((words) => ({ severity: 'error', remedy: expect.stringContaining(words) })),
  );
});
