import type { Budget } from '../explore/budget.ts';
import type { Finding } from '../finding.ts';
import { type Answer, askNamed, type Cue, type Plan, type Turn } from './types.ts';

/** What has passed between the plan and one ask, kept apart from the plan's own account of it. */
interface Dealings {
  readonly recalled?: true;
  /** `none` is a refusal, or the answer to a recall: the step has no effect, and never will have. */
  readonly effect?: 'taken' | 'none';
}

interface Visit {
  readonly local: Plan['initial'];
  readonly asks: Readonly<Record<string, Dealings>>;
  readonly cues: readonly Cue[];
}

export interface PlanDefect {
  readonly what: string;
  readonly breaks: NonNullable<Finding['breaks']>;
  /** The shortest list of inputs that leads to it. */
  readonly cues: readonly Cue[];
}

/**
 * Gives a plan, in every order, a cancellation and every answer that steps which keep their promises
 * could give. A step that has not answered may have taken effect, so it is judged as if it had.
 */
export function defectOfPlan(plan: Plan, budget: Budget): PlanDefect | undefined {
  const visits = new Map<string, Visit>([['', { local: plan.initial, asks: {}, cues: [] }]]);
  for (const visit of visits.values()) {
    budget.spend();
    const hasBegun = visit.cues.length > 0;
    if (hasBegun && !Object.values(visit.asks).some(isOwedAnswer))
      return { what: 'neither ends nor waits for any answer', breaks: 'G4', cues: visit.cues };

    for (const cue of ['go', 'cancel', ...answersTo(plan, visit)] as const) {
      for (const turn of plan.turns(visit.local, cue)) {
        const next = { local: turn.to, asks: after(plan, visit.asks, cue, turn), cues: [...visit.cues, cue] };
        const defect = judge(plan, visit.asks, next.asks, turn);
        if (defect) return { ...defect, cues: next.cues };
        const key = JSON.stringify([next.local, next.asks], withSortedKeys);
        if (!turn.ends && !visits.has(key)) visits.set(key, next);
      }
    }
  }
  return undefined;
}

function isOwedAnswer({ recalled, effect }: Dealings): boolean {
  return effect === undefined || (recalled === true && effect !== 'none');
}

/** Repeats are among them, and so is a success that the answer to its undo has overtaken. */
function answersTo(plan: Plan, { asks }: Visit): Cue[] {
  return Object.entries(asks).flatMap(([ask, { recalled, effect }]) => {
    const { command, phase } = askNamed(plan, ask);
    const answers: (Answer | false | undefined)[] = [
      (effect !== 'none' || (recalled && !phase)) && 'succeeded',
      effect !== 'taken' && command.refuses !== undefined && 'refused',
      recalled && (effect !== 'taken' || !phase) && 'recalled',
    ];
    return answers.flatMap((answer) => (answer ? { ask, answer } : []));
  });
}

function after(plan: Plan, before: Visit['asks'], cue: Cue, { sends }: Turn): Visit['asks'] {
  const asks = { ...before };
  if (typeof cue !== 'string') {
    const { recalled, effect } = asks[cue.ask] ?? {};
    const isTaken = cue.answer === 'succeeded' && effect !== 'none';
    // A pivot's success is its answer to a request to halt.
    const isSettled = isTaken && askNamed(plan, cue.ask).phase === 'pivot';
    asks[cue.ask] = { recalled: isSettled ? undefined : recalled, effect: isTaken ? 'taken' : 'none' };
  }
  for (const { ask, request } of sends)
    asks[ask] = { ...asks[ask], ...(request === 'recall' && { recalled: true }) };
  return asks;
}

function judge(
  plan: Plan,
  before: Visit['asks'],
  now: Visit['asks'],
  turn: Turn,
): Omit<PlanDefect, 'cues'> | undefined {
  const ids = Object.keys(now);
  const mayStand = ids.filter((id) => now[id]?.effect !== 'none');
  const pivot = mayStand.find((id) => askNamed(plan, id).phase === 'pivot');
  const undone = ids.find((id) => now[id]?.recalled && !askNamed(plan, id).phase);
  if (turn.contradiction) return { what: `finds that an ask ${turn.contradiction}`, breaks: 'G4' };
  if (pivot && (undone || turn.ends === 'cancel'))
    return { what: `unwinds, though "${pivot}" may have taken effect`, breaks: 'G9' };

  for (const { ask, request } of turn.sends) {
    if (request === 'ask' && (undone || ask in before))
      return { what: `asks "${ask}" again, or while it unwinds`, breaks: 'G4' };
    const blocker =
      request === 'ask'
        ? ids.find((id) => follows(plan, id, ask) && now[id]?.effect !== 'taken')
        : mayStand.find((id) => follows(plan, ask, id));
    if (blocker && request === 'ask')
      return { what: `asks "${ask}" before "${blocker}" has succeeded`, breaks: 'G4' };
    if (blocker) return { what: `takes "${ask}" back while "${blocker}" may still stand`, breaks: 'G8' };
  }
  if (turn.ends === 'cancel' && mayStand.length > 0)
    return { what: `cancels while "${mayStand[0]}" may still stand`, breaks: 'G4' };
  const lacking = undone ?? ids.find((id) => now[id]?.effect !== 'taken');
  return turn.ends === 'complete' && lacking
    ? { what: `completes without "${lacking}"`, breaks: 'G4' }
    : undefined;
}

function follows(plan: Plan, first: string, second: string): boolean {
  const [a, b] = [askNamed(plan, first), askNamed(plan, second)];
  return a.later.includes(b.name) && (a.each !== b.each || first.split('/')[1] === second.split('/')[1]);
}

/** The order in which things happened must not tell equal states apart. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
