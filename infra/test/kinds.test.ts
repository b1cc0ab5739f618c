import { expect, test } from 'vitest';
import { handlerShape } from '../../packages/core/src/kinds/kinds.ts';
import { sourceFiles } from './sources.ts';

const KIND = `['"\`](?:${handlerShape.options.map(({ shape }) => shape.kind.value).join('|')})['"\`]`;
const OWN_FIELD = '(?:succeeds|refuses|completeOn|cancelOn|deadlineMs|complete|cancel|once|undo)';
const BRANCHES = [
  `[=!]==?\\s*${KIND}|${KIND}\\s*[=!]==?|\\bcase ${KIND}`,
  `\\[\\s*${KIND}|${KIND}\\s*\\]|\\.(?:has|includes)\\(${KIND}`,
  `\\[[\\w.?]*(?:andler|eclaration)\\??\\.kind\\]`,
  `['"]${OWN_FIELD}['"] in `,
].map((pattern) => new RegExp(pattern));
const branchesOnKind = (code: string) => BRANCHES.some((pattern) => pattern.test(code));

const HOMES = ['packages/core/src/kinds/', 'packages/core/src/declare/'];
/** These pick the code that runs each kind, and that recovers each kind of origin. */
const ENGINE = [
  'packages/core/src/engine/runners/runners.ts',
  'packages/core/src/recovery/origins/origins.ts',
];
/** These know each kind by themselves, so that a mistake in a model cannot excuse itself. */
const JUDGES = [
  'infra/src/drill/topics.ts',
  'packages/testing/src/simulation/guarantees.ts',
  'packages/testing/src/simulation/witness.ts',
];

test("only the engine and the judges branch on a handler's kind: all else asks modelOf()", () => {
  const branching = sourceFiles()
    .filter(
      ({ path, code }) => branchesOnKind(code) && ![...HOMES, ...ENGINE].some((to) => path.startsWith(to)),
    )
    .map(({ path }) => path);
  expect(branching).toEqual(JUDGES);
});

test.each([
  [true, "if (handler?.kind !== 'step') return;"],
  [true, "switch (kind) { case 'reaction': break; }"],
  [true, "['step', 'origin'].includes(kind)"],
  [true, 'PLANNERS[handler.kind](job)'],
  [true, "'completeOn' in declaration"],
  [false, "sagas.cancel(tx, { kind: 'origin', participant, name })"],
  [false, "count(steps, 'step')"],
])('it is %s that this branches on a kind: %s', (branches, code) => {
  expect(branchesOnKind(code)).toBe(branches);
});
