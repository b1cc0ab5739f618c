import { recallOf } from '../command.ts';
import { eventsOf } from '../join.ts';
import type { EventWork, HandlerModel, Output, Stage } from '../model.ts';
import { stepBehaviour } from './behaviour.ts';
import { stepRoleOf } from './decide.ts';
import type { StepDeclaration } from './declaration.ts';
import { servedDebts, stepDebts } from './debts.ts';

export function stepModel(step: StepDeclaration): HandlerModel {
  const { name, flow, succeeds, refuses, undo, effect, timeoutMs, since, from, retired, serves, phase } =
    step;
  const { knownAs = name, until } = step;
  const triggers = eventsOf(step.on);
  const recall = serves && recallOf(serves.command, phase);
  const unwinders = undo?.on ?? (recall ? [recall.asks] : []);
  const undone = undo?.emits ?? recall?.answers;
  const consumes = [
    ...new Set([...triggers, ...unwinders, ...(serves ? [] : [flow.cancels]), flow.completes]),
  ];
  const verdicts = refuses === undefined ? [succeeds] : [succeeds, refuses];
  const emits = undone ? [...verdicts, undone] : verdicts;

  const outputOf = (event: string): Output =>
    event === undone
      ? { event, role: 'undo', needs: recall ? unwinders : [succeeds] }
      : { event, role: event === succeeds ? 'success' : 'refusal', needs: triggers };
  const workFor = (event: string): EventWork => {
    const role = stepRoleOf(step, event) ?? 'undo';
    return role === 'trigger' ? 'run' : role;
  };
  const caption = [retired ? `${knownAs} (retired)` : knownAs, ...(until ? [`until version ${until}`] : [])];
  const stages: Stage[] = [{ work: 'run', caption, hears: triggers, emits: verdicts }];
  if (undo)
    stages.push({ work: 'undo', caption: [`undo ${knownAs}`], hears: unwinders, emits: [undo.emits] });

  return {
    name,
    knownAs,
    flow,
    timeoutMs,
    remindAfterMs: step.remindAfterMs,
    keepAnswersMs: step.keepAnswersMs,
    once: 'per-saga',
    keepsOrder: true,
    serves: serves?.command,
    phase,
    since,
    until,
    from,
    retired,
    consumes,
    triggers: step.on,
    unwinders,
    emits,
    outputs: emits.map(outputOf),
    stages,
    features: Object.entries({
      undo,
      effect,
      timeout: timeoutMs,
      'early answers': step.keepAnswersMs,
    }).flatMap(([feature, value]) => (value === undefined ? [] : feature)),
    undoable: undo !== undefined && (serves ? !serves.lacksUndo : effect?.reverse !== false),
    lacksLookup: effect?.lookup === false,
    workFor,
    needsData: (event) => workFor(event) === 'run',
    mayRefuse: (event) => refuses !== undefined && workFor(event) === 'run',
    behaviour: ({ flowVersion, beforeRetirement }) =>
      stepBehaviour(beforeRetirement ? { ...step, retired: false } : step, consumes, flowVersion),
    owes: (progress) => (serves ? servedDebts : stepDebts)(step, progress),
  };
}
