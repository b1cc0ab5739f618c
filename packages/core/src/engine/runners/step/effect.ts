import type { StepHandler } from '../../../declare/definition.ts';
import { type Outcome, verdicts } from '../../../declare/outcome.ts';
import { decideStep } from '../../../kinds/step/decide.ts';
import { carryOut } from '../action.ts';
import type { Effect } from '../runner.ts';
import { actionFor } from './actions.ts';
import { applyOutcome } from './forward.ts';
import { StepRow } from './row.ts';

/** A step has one even if its `effect` has been removed, since sagas in flight may still need it. */
export function stepEffect(handler: StepHandler): Effect {
  const { declaration, options } = handler;
  const { effect } = options;
  return {
    timing: effect ?? {},
    canLookUp: effect?.lookup !== undefined,
    verdicts: { succeeded: options.succeeds, refused: options.refuses },
    trip(unit, job, purpose) {
      const row = new StepRow(unit, handler, job);
      const { input } = row.detail;
      if (purpose === 'reverse') {
        const [reverse, result] = [effect?.reverse, row.result()];
        return reverse && ((context) => reverse({ ...context, ...result, input: structuredClone(input) }));
      }
      const [ask, data] = [effect?.[purpose], row.data()];
      return ask && ((context) => ask({ ...context, ...verdicts, data, input: structuredClone(input) }));
    },
    settle(unit, job, answer) {
      const row = new StepRow(unit, handler, job);
      if (answer.kind === 'verdict') return applyOutcome(row, answer.verdict as Outcome);
      return carryOut(unit, job, actionFor(row, decideStep(declaration, row.state, { kind: 'reversed' })));
    },
    async abandonIfRecalled(unit, job) {
      const row = new StepRow(unit, handler, job);
      const decision = decideStep(declaration, row.state, { kind: 'not-called' });
      if (decision.action === 'abandon') await carryOut(unit, job, actionFor(row, decision));
      return decision.action === 'abandon';
    },
  };
}
