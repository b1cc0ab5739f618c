import type { StepDecision } from '../../../kinds/step/decide.ts';
import { type Action, permanently, SKIP } from '../action.ts';
import { abandoning, block, confirming, startReversal, undoing } from './backward.ts';
import { running } from './forward.ts';
import type { StepRow } from './row.ts';
import { answerAgain } from './served.ts';

/** Turns the transition function's decision into work. */
export function actionFor<Tx>(row: StepRow<Tx>, decision: StepDecision): Action<Tx> {
  switch (decision.action) {
    case 'run':
      return running(row);
    case 'undo':
      return undoing(row, decision);
    case 'confirm':
      return confirming(row, decision);
    case 'abandon':
      return abandoning(row, decision);
    case 'remember':
      return { kind: 'act', finish: () => remember(row, decision) };
    case 'block':
      return { kind: 'act', finish: () => block(row, decision) };
    case 'reverse':
      return { kind: 'act', finish: () => startReversal(row, decision) };
    case 'repeat':
      return { kind: 'act', finish: () => answerAgain(row, decision) };
    case 'dead-letter':
      return permanently(
        'broken-flow',
        `The saga both completed and unwound: step "${row.handler.name}" is ${row.state.status}, and then got "${row.job.envelope?.type}". Run "quadrille check" to see how the flow allows that.`,
      );
    default:
      return SKIP;
  }
}

/** Stores a part of a join, or an ending that came too early to act on. */
function remember<Tx>(row: StepRow<Tx>, { state }: StepDecision): string {
  const { tasks } = row.unit;
  const owedTo = state.owed === row.state.owed ? row.detail.owedTo : row.job.envelope;
  row.save(state, { ...row.detail, inputs: row.inputs(), owedTo });
  if (state.status === 'calling' && state.owed !== 'confirm') {
    // A call that is known not to have been made need not wait for its retry, or for a person.
    const call =
      tasks.of(row.job).find((task) => task.kind === 'call') ?? tasks.draft(row.job, 'call', owedTo);
    if (call.callExpiresAt === null) tasks.put({ ...call, status: 'pending', dueAt: row.unit.now });
  }
  return 'remember';
}
