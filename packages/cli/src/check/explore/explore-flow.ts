import type { Finding } from '../finding.ts';
import { commitMistakes } from '../inspect/phases.ts';
import type { Flow, Member, System } from '../system.ts';
import { actorOf } from './actors.ts';
import { Budget, OutOfStates } from './budget.ts';
import { defectOf } from './defects.ts';
import { explain } from './explain.ts';
import { machineOf } from './machine.ts';
import { type Scenario, scenariosOf } from './scenarios.ts';
import { violationsIn } from './violations.ts';

export interface Explored {
  readonly findings: Finding[];
  readonly states: number;
}

/** Explores every saga of a flow. A mistake is reported once, for the newest kind of saga that it harms. */
export function exploreFlow(system: System, flow: Flow, origin: Member, maxStates: number): Explored {
  const budgets = { proof: new Budget(maxStates), shortening: new Budget(maxStates) };
  const findings = commitMistakes(system, flow, origin);
  // Every sequence would only show again that the origin does not commit.
  if (findings.some(({ rule }) => rule === 'no-commit')) return { findings, states: 0 };
  let isCurrent = true;
  try {
    for (const scenario of scenariosOf(system, flow)) {
      const defects = defectsIn(origin, scenario, budgets.proof);
      findings.push(...defects);
      if (defects.length > 0) break;
      for (const violation of violationsIn(origin, scenario, budgets)) {
        const finding = explain(origin, violation, scenario);
        const known = findings.findIndex(
          ({ rule, subject }) => rule === finding.rule && subject === finding.subject,
        );
        if (known === -1 && (isCurrent || finding.rule !== 'never-runs')) findings.push(finding);
        // The declarations showed it, and a sequence shows it better.
        else if (finding.rule === 'commit-too-early' && !findings[known]?.trace) findings[known] = finding;
      }
      isCurrent = false;
    }
  } catch (error) {
    if (!(error instanceof OutOfStates)) throw error;
    findings.push({
      severity: 'error',
      rule: 'too-large',
      flow: flow.name,
      subject: origin.id,
      message: `Flow "${flow.name}" is too large to explore in ${maxStates.toLocaleString('en-US')} states, so nothing is proved of it.`,
      remedy: 'Raise --max-states, or run fewer steps in parallel.',
    });
  }
  return { findings, states: budgets.proof.spent };
}

function defectsIn(origin: Member, { steps, setting }: Scenario, budget: Budget): Finding[] {
  return [origin, ...steps].flatMap((handler): Finding[] => {
    const defect = defectOf(machineOf(actorOf(handler, setting), budget));
    if (!defect) return [];
    return [
      {
        severity: 'error',
        rule: 'runtime-defect',
        flow: origin.flow.name,
        subject: handler.id,
        message: `${handler.id} ${defect.what}. The sequence shows its own moves alone.`,
        remedy: 'No declaration should be able to cause this. Report it as a bug in @quadrille/core.',
        breaks: handler === origin ? 'G4' : 'G3',
        trace: { ...setting, moves: defect.moves, shortest: true },
      },
    ];
  });
}
