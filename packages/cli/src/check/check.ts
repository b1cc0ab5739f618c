import { type ParticipantDeclaration, topologyOf } from '@quadrille/core/internal/flows';
import { type Explored, exploreFlow } from './explore/explore-flow.ts';
import type { Finding, FlowSummary, Report, Rule } from './finding.ts';
import { strandingChanges } from './inspect/changes.ts';
import { cycles } from './inspect/cycles.ts';
import { schemaChanges } from './inspect/schemas.ts';
import { unreadParts } from './inspect/unread.ts';
import { waitMistakes } from './inspect/waits.ts';
import { wiringMistakes } from './inspect/wiring.ts';
import { checkPlans } from './plans/check-plans.ts';
import { type Flow, type Member, versionsOf } from './system.ts';

export const DEFAULT_MAX_STATES = 500_000;

export interface CheckOptions {
  /** The declarations that sagas in flight began under. */
  readonly against?: readonly ParticipantDeclaration[];
  /** For each flow. */
  readonly maxStates?: number;
  /** Warnings fail the check too. */
  readonly strict?: boolean;
}

/** A flow that is miswired like this cannot get far, and saying so again is noise. */
const CAUSES: readonly Rule[] = ['never-emitted', 'cycle'];
const SYMPTOMS: readonly Rule[] = ['never-runs'];

export function check(declarations: readonly ParticipantDeclaration[], options: CheckOptions = {}): Report {
  const { against, maxStates = DEFAULT_MAX_STATES, strict = false } = options;
  const system = topologyOf(declarations);
  // What was left out could emit any event, so no flow is safe from it, and any other finding could be false.
  const unread = [...new Set([...system.participants, ...(against ?? [])])].flatMap(unreadParts);
  if (unread.length > 0) {
    return { ok: false, flows: system.flows.map((flow) => summaryOf(flow, 0, false)), findings: unread };
  }
  const findings = [...wiringMistakes(system), ...cycles(system), ...waitMistakes(system)];

  const flows = system.flows.map((flow): FlowSummary => {
    const [origin, rival] = flow.origins;
    const plans = origin?.orchestration?.plans;
    const explore = (sole: Member): Explored =>
      plans ? checkPlans(flow, sole, plans, maxStates) : exploreFlow(system, flow, sole, maxStates);
    const explored = origin && !rival ? explore(origin) : undefined;
    const isMiswired = findings.some(
      (finding) => finding.flow === flow.name && CAUSES.includes(finding.rule),
    );
    findings.push(
      ...(explored?.findings ?? []).filter(({ rule }) => !isMiswired || !SYMPTOMS.includes(rule)),
    );
    // A shared event is reported under one flow, but voids the proof of the other too.
    const voidsProof = (finding: Finding): boolean =>
      isError(finding) && (finding.flow === flow.name || finding.rule === 'shared-event');
    return summaryOf(flow, explored?.states ?? 0, !findings.some(voidsProof));
  });
  if (against)
    findings.push(
      ...strandingChanges(topologyOf(against), system),
      ...schemaChanges(topologyOf(against), system),
    );

  return {
    ok: strict ? findings.length === 0 : !findings.some(isError),
    flows,
    findings: findings.toSorted((a, b) => Number(isError(b)) - Number(isError(a))),
  };
}

function summaryOf(flow: Flow, states: number, proved: boolean): FlowSummary {
  const summary = { name: flow.name, steps: flow.steps.length, versions: versionsOf(flow), states, proved };
  const plans = flow.origins[0]?.orchestration?.plans;
  if (!plans) return flow.origins[0]?.commit ? { ...summary, hasPivot: true } : summary;
  const hasPivot = plans.some(({ asks }) => [...asks.values()].some(({ phase }) => phase));
  return {
    ...summary,
    versions: plans.map(({ version }) => version).toSorted((a, b) => b - a),
    hasPlan: true,
    ...(hasPivot && { hasPivot }),
  };
}

export function isError({ severity }: Finding): boolean {
  return severity === 'error';
}
