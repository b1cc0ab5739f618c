import { describe, expect, it } from 'vitest';
import { decideOrigin } from '../src/kinds/origin/decide.ts';
import { decideStep, type StepStatus } from '../src/kinds/step/decide.ts';
import type { OriginDeclaration, StepDeclaration } from '../src/declare/declaration.ts';

const flow = { name: 'job', version: 2, starts: 'started', completes: 'completed', cancels: 'cancelled' };
const event = (name: string, flowVersion = 2) => ({ kind: 'event', event: name, flowVersion }) as const;

describe('the step-state table', () => {
  const step: StepDeclaration = {
    kind: 'step',
    name: 'work',
    flow,
    on: [{ event: 'started' }],
    succeeds: 'worked',
    undo: { on: ['aborted'], emits: 'undone' },
  };

  it.each<[StepStatus, string, string, string]>([
    ['idle', 'run', 'block', 'remember'],
    ['waiting', 'skip', 'abandon', 'remember'],
    ['calling', 'skip', 'remember', 'remember'],
    ['done', 'skip', 'undo', 'confirm'],
    ['refused', 'skip', 'skip', 'dead-letter'],
    ['blocked', 'skip', 'skip', 'dead-letter'],
    ['reversing', 'skip', 'skip', 'dead-letter'],
    ['undone', 'skip', 'skip', 'dead-letter'],
    ['confirmed', 'skip', 'dead-letter', 'skip'],
  ])(
    'has %s answer a trigger with %s, an undo with %s and a completion with %s',
    (status, trigger, undo, completion) => {
      const actions = ['started', 'aborted', 'cancelled', 'completed'].map(
        (name) => decideStep(step, { status }, event(name)).action,
      );
      expect(actions).toEqual([trigger, undo, undo, completion]);
    },
  );
});

describe("the origin's table", () => {
  const completeOn = [{ event: 'worked' }, { event: 'checked', since: 2 }];
  const origin: OriginDeclaration = {
    kind: 'origin',
    name: 'job',
    flow,
    completeOn,
    cancelOn: ['refused'],
    deadlineMs: 1,
  };

  it.each([
    ['running', 1, 'skip', 'complete', 'cancel'],
    ['running', 2, 'skip', 'remember', 'cancel'],
    ['running', 3, 'skip', 'leave', 'leave'],
    ['completed', 2, 'skip', 'skip', 'skip'],
    ['cancelled', 2, 'skip', 'skip', 'skip'],
    [undefined, 2, 'cancel', 'cancel', 'cancel'],
  ] as const)(
    'has a %s saga of version %i answer its start with %s, a success with %s and a refusal with %s',
    (status, flowVersion, ...expected) => {
      const state = status && { status, flowVersion };
      expect(
        ['started', 'worked', 'refused'].map((name) => decideOrigin(origin, state, event(name)).action),
      ).toEqual(expected);
    },
  );
});
