import { eventOf, type Flow, type System } from '../check/system.ts';
import { CONFIG_FILE } from '../project/project.ts';
import { UsageError } from '../terminal/errors.ts';

type Ask = NonNullable<Flow['origins'][number]['outline']>[number];

/** What a new participant does in a flow that exists. */
export type Role = { readonly flow: Flow } & (
  | { readonly does: 'follow'; readonly trigger: string }
  | ({ readonly does: 'serve' } & Pick<Ask, 'command' | 'phase'>)
  /** Every command of the plan is served, so it brings one of its own. */
  | { readonly does: 'offer' }
);

/** `on` is the event that is to trigger its step, if the user has named one. */
export function roleIn({ flows }: System, flowName: string, on: string | undefined): Role {
  const flow = flows.find(({ name }) => name === flowName);
  const [origin] = flow?.origins ?? [];
  if (!flow || !origin) {
    const known = flows.filter(({ origins }) => origins.length > 0).map(({ name }) => name);
    throw new UsageError(
      `No participant of this project is the origin of a flow "${flowName}". ${known.length > 0 ? `Choose one of ${known.join(', ')}; or list` : 'List'} its module in ${CONFIG_FILE}. For a flow in another repository, list under "declarations" what "quadrille check --live --declarations" prints.`,
    );
  }
  return origin.outline ? roleInPlan(flow, origin.outline, on) : roleInChoreography(flow, on);
}

function roleInChoreography(flow: Flow, trigger: string = flow.starts): Role {
  const steps = flow.steps.filter(({ retired }) => !retired);
  const successes = steps.flatMap((step) => (step.phase ? [] : (eventOf(step, 'success') ?? [])));
  const choices = [flow.starts, ...successes];
  if (choices.includes(trigger)) return { flow, does: 'follow', trigger };
  if (steps.some((step) => eventOf(step, 'success') === trigger)) {
    throw new UsageError(
      `"${trigger}" comes after the point of no return of "${flow.name}", where a new step needs a new version of the flow. Give --on one of ${choices.join(', ')}. To move the step later, raise the version, and give it "since" and phase: 'after-pivot' in place of "from" and "undo".`,
    );
  }
  throw new UsageError(
    `A step of "${flow.name}" follows its start or another step's success, and "${trigger}" is neither. Give --on one of ${choices.join(', ')}.`,
  );
}

function roleInPlan(flow: Flow, asks: readonly Ask[], on: string | undefined): Role {
  const open = asks.filter(({ command }) => !flow.steps.some(({ serves }) => serves === command.name));
  const choices = [...new Set(open.map(({ command }) => command.asks))];
  if (on === undefined && choices.length === 0) return { flow, does: 'offer' };
  const wanted = on ?? (choices.length === 1 ? choices[0] : undefined);
  const ask = open.find(({ command }) => command.asks === wanted);
  if (ask) return { flow, does: 'serve', command: ask.command, phase: ask.phase };
  throw new UsageError(
    choices.length > 0
      ? `The plan of "${flow.name}" has commands that nobody serves. Give --on the event of one: ${choices.join(', ')}.`
      : `Every command of the plan of "${flow.name}" is served. Leave --on out, to get a new command.`,
  );
}
