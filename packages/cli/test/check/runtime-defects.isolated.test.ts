import { afterEach, expect, test, vi } from 'vitest';
import { decideOrigin } from '../../../core/src/kinds/origin/decide.ts';
import { decideStep, type StepDecision, type StepState } from '../../../core/src/kinds/step/decide.ts';
import { check } from '../../src/check/check.ts';
import { declare } from './sketch.ts';

// The checker proves what the runtime's own functions do, so a bug planted in them must show.
vi.mock('../../../core/src/kinds/step/decide.ts', { spy: true });
vi.mock('../../../core/src/kinds/origin/decide.ts', { spy: true });
const real = await vi.importActual<typeof import('../../../core/src/kinds/step/decide.ts')>(
  '../../../core/src/kinds/step/decide.ts',
);

afterEach(() => void vi.resetAllMocks());

const flow = declare({ steps: { seat: { on: 'started' } }, complete: 'seat.done' });
const undo: StepDecision = { action: 'undo', state: { status: 'undone' } };

test.each<[string, StepState['status'], string, StepDecision]>([
  ['is undone twice', 'undone', 'cancelled', undo],
  ['is undone though it never took effect', 'idle', 'cancelled', undo],
  ['runs after its undo has blocked it', 'blocked', 'started', { action: 'run', state: { status: 'idle' } }],
  ['runs twice', 'done', 'started', { action: 'run', state: { status: 'idle' } }],
  [
    'acts on cancelled only if it comes again',
    'idle',
    'cancelled',
    { action: 'skip', state: { status: 'idle' } },
  ],
])('finds a step that %s', (what, status, event, wrong) => {
  vi.mocked(decideStep).mockImplementation((step, state, input) =>
    state.status === status && input.kind === 'event' && input.event === event
      ? wrong
      : real.decideStep(step, state, input),
  );
  expect(check(flow).findings).toMatchObject([
    { rule: 'runtime-defect', breaks: 'G3', message: expect.stringContaining(`seat/work ${what}.`) },
  ]);
});

test('finds an origin that ends a saga twice', () => {
  vi.mocked(decideOrigin).mockReturnValue({
    action: 'cancel',
    state: { status: 'cancelled', flowVersion: 1 },
    emits: 'cancelled',
  });
  expect(check(flow).findings).toMatchObject([
    { rule: 'runtime-defect', breaks: 'G4', subject: 'desk/trip' },
  ]);
});
