import type { Occurrence, PlannedAsk, Precedent } from '../model.ts';
import type { PlanDeclaration, PlanNode } from './declaration.ts';
import { type Place, placesOf } from './places.ts';

/** Each ask of a plan, with those that it comes after. */
export function outlineOf(plan: readonly PlanNode[]): PlannedAsk[] {
  const outline: PlannedAsk[] = [];
  const visit = (steps: readonly PlanNode[], before: readonly string[], when?: string): readonly string[] =>
    steps.reduce((after, node) => {
      if (node.type === 'together')
        return [...new Set(node.branches.flatMap((branch) => visit(branch, after, when)))];
      if ('steps' in node) return visit(node.steps, after, node.type === 'when' ? node.name : when);
      const { name, command, recall, each, phase, timeoutMs } = placesOf(plan).get(node.name) as Place;
      outline.push({ name, command, recall, each: each?.name, when, phase, timeoutMs, after });
      return [...after, name];
    }, before);
  visit(plan, []);
  return outline;
}

/** A request names one cause in its headers, but a plan may have waited for many answers before it. */
export function precedentsIn({
  flow,
  plans,
}: PlanDeclaration): (event: Occurrence) => Precedent[] | undefined {
  const outlines = new Map(plans.map(({ version, steps }) => [version, outlineOf(steps)]));
  return ({ type, ask, flowVersion = flow.version }) => {
    const outline = outlines.get(flowVersion);
    if (!outline) return undefined;
    const [name = '', branch] = ask?.split('/') ?? [];
    const own = outline.find((each) => each.name === name);
    const isForward = type === flow.completes || type === own?.command.asks;
    const others = outline.filter(
      (other) => !own || (isForward ? own.after.includes(other.name) : other.after.includes(name)),
    );
    const answers = others.flatMap(({ name: other, each, command, recall }) => {
      const id = each !== undefined && each === own?.each ? `${other}/${branch}` : other;
      const events = isForward ? [command.succeeds] : [command.refuses, recall?.answers];
      return events.flatMap((event) => (event ? { event, ask: id } : []));
    });
    return [
      { event: flow.starts },
      ...(own && !isForward ? [{ event: own.command.asks, ask }] : []),
      ...answers,
    ];
  };
}
