import { Budget, OutOfStates } from '../explore/budget.ts';
import type { Explored } from '../explore/explore-flow.ts';
import type { Finding } from '../finding.ts';
import type { Flow, Member } from '../system.ts';
import { contractMistakes, serversOf } from './contracts.ts';
import { defectOfPlan } from './explore-plan.ts';
import { brokenPromiseOf } from './step-promises.ts';
import type { Plan } from './types.ts';

/**
 * Proves a flow that has a plan, in two halves: each step keeps its promises under any plan, and the plan
 * keeps the guarantees with any steps that do. So the steps' own states never multiply one another.
 */
export function checkPlans(flow: Flow, origin: Member, plans: readonly Plan[], maxStates: number): Explored {
  const findings = contractMistakes(flow, origin, plans);
  const budget = new Budget(maxStates);
  if (findings.some(({ severity }) => severity === 'error')) return { findings, states: 0 };
  try {
    for (const plan of plans) findings.push(...defectsIn(flow, origin, plan, budget));
  } catch (error) {
    if (!(error instanceof OutOfStates)) throw error;
    findings.push({
      severity: 'error',
      rule: 'too-large',
      flow: flow.name,
      subject: origin.id,
      message: `The plan of "${flow.name}" is too large to explore in ${maxStates.toLocaleString('en-US')} states, so nothing is proved of it.`,
      remedy: 'Raise --max-states, or put fewer branches side by side.',
    });
  }
  return { findings, states: budget.spent };
}

function* defectsIn(flow: Flow, origin: Member, plan: Plan, budget: Budget): Generator<Finding> {
  const defect = (subject: string, what: string, breaks: Finding['breaks']): Finding => ({
    severity: 'error',
    rule: 'runtime-defect',
    flow: flow.name,
    subject,
    message: `${subject} ${what}.`,
    remedy: 'No declaration should be able to cause this. Report it as a bug in @quadrille/core.',
    breaks,
  });
  for (const ask of plan.asks.values()) {
    for (const step of serversOf(flow, ask, plan.version)) {
      const broken = brokenPromiseOf(step, ask, plan.version, budget);
      if (broken) yield defect(step.id, broken, 'G3');
    }
  }
  const found = defectOfPlan(plan, budget);
  if (!found) return;
  const cues = found.cues.map((cue) => (typeof cue === 'string' ? cue : `${cue.ask} ${cue.answer}`));
  yield defect(
    origin.id,
    `${found.what}, in version ${plan.version}, after: ${cues.join(', ')}`,
    found.breaks,
  );
}
