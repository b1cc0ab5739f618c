import { recallOf } from '../command.ts';
import type { StepDecision, StepInput, StepRole, StepState } from './decide.ts';
import type { StepDeclaration } from './declaration.ts';

/**
 * Amends a step's decision where it serves a plan's command. A plan waits for every answer, so where
 * a choreographed step would stay silent, this one says how it stands.
 */
export function answering(
  step: StepDeclaration,
  before: StepState,
  input: StepInput,
  role: StepRole | undefined,
  decision: StepDecision,
): StepDecision {
  const recalled = step.serves && recallOf(step.serves.command, step.phase)?.answers;
  const { action, state } = decision;
  if (action === 'block' || action === 'abandon') return { ...decision, emits: recalled };
  // The undo that waited for this call is answered too, after the refusal.
  if (action === 'refuse' && before.owed === 'undo')
    return { ...decision, state: { ...state, owed: 'undo' }, resume: true };
  if (action !== 'skip') return decision;
  if (input.kind === 'resume' && before.status === 'refused' && before.owed === 'undo')
    return { action: 'repeat', state: { status: 'refused' }, emits: recalled };

  const answers: Partial<Record<StepState['status'], string>> = {
    blocked: recalled,
    undone: recalled,
    refused: role === 'undo' ? recalled : step.refuses,
    // A success that came after its undo was answered is reversed, and never told.
    done: before.owed === 'undo' ? undefined : step.succeeds,
  };
  const emits = role && role !== 'confirm' ? answers[before.status] : undefined;
  return emits ? { action: 'repeat', state: before, emits } : decision;
}
