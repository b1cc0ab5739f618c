import type { CommandDeclaration, Phase, Recall } from '../command.ts';
import { decidePlan, type PlanInput } from './decide.ts';
import type { PlanNode } from './declaration.ts';
import { type Answer, askOf, idOf, nodesOf, placesOf, shapeOf } from './places.ts';
import { BEGUN, type Frame, type PlanState, type World } from './state.ts';

/** An ask as it is written. */
export interface PlannedAsk {
  readonly name: string;
  readonly command: CommandDeclaration;
  readonly phase?: Phase;
  readonly recall?: Recall;
  /** The name of the `each` that it is in. */
  readonly each?: string;
  /** The asks that are written after it. In its own `each`, that holds within one branch. */
  readonly later: readonly string[];
}

/** All that a plan has stored of one saga. */
export interface PlanLocal {
  readonly state: PlanState;
  readonly frames: Readonly<Record<string, Frame>>;
}

export type PlanCue = 'go' | 'cancel' | { readonly ask: string; readonly answer: Answer };

/** One way in which a plan can take an input. */
export interface PlanTurn {
  readonly to: PlanLocal;
  readonly sends: readonly { readonly ask: string; readonly request: 'ask' | 'recall' }[];
  readonly ends?: 'complete' | 'cancel';
  readonly contradiction?: string;
}

/** One version of a plan, for a checker. */
export interface PlanBehaviour {
  readonly version: number;
  /** Equal for two plans if a saga that began under one can end under the other. */
  readonly shape: string;
  readonly asks: ReadonlyMap<string, PlannedAsk>;
  readonly initial: PlanLocal;
  /** One turn for each thing that its functions could say: a `when` either way, an `each` with up to two items. */
  turns(from: PlanLocal, cue: PlanCue): PlanTurn[];
}

const ITEM_COUNTS = [0, 1, 2];

export function planBehaviour(version: number, steps: readonly PlanNode[]): PlanBehaviour {
  const later = laterIn(steps, []);
  const asks = [...placesOf(steps).values()].map(({ name, command, phase, recall, each }) => {
    return [name, { name, command, phase, recall, each: each?.name, later: later.get(name) ?? [] }] as const;
  });
  return {
    version,
    shape: shapeOf(steps),
    asks: new Map(asks),
    initial: { state: BEGUN, frames: {} },
    turns(from, cue) {
      if (typeof cue === 'string') return turnsOf(steps, from, { kind: cue }, []);
      const ask = askOf(steps, cue.ask);
      return ask ? turnsOf(steps, from, { kind: 'answer', ask, answer: cue.answer }, []) : [];
    },
  };
}

/** Decides with `picks` as the functions' results, in order, and branches at the first that is lacking. */
function turnsOf(
  steps: readonly PlanNode[],
  from: PlanLocal,
  input: PlanInput,
  picks: readonly number[],
): PlanTurn[] {
  let asked = 0;
  let open: readonly number[] | undefined;
  const pick = (options: readonly number[]): number => {
    if (asked >= picks.length) open ??= options;
    return picks[asked++] ?? 0;
  };
  const world: World = {
    frame: (each, branch) => from.frames[`${each.name}/${branch}`] ?? {},
    applies: () => pick([0, 1]) === 1,
    count: () => pick(ITEM_COUNTS),
  };
  const { state, branches, sends, ends, contradiction } = decidePlan(steps, from.state, input, world);
  if (open) return open.flatMap((option) => turnsOf(steps, from, input, [...picks, option]));
  const changed = branches.map(({ each, branch, frame }) => [`${each.name}/${branch}`, frame] as const);
  const to = { state, frames: { ...from.frames, ...Object.fromEntries(changed) } };
  return [
    { to, sends: sends.map((send) => ({ ask: idOf(send), request: send.request })), ends, contradiction },
  ];
}

/** From the way that the plan is written, and not from how it is walked, so that one can be held to the other. */
function laterIn(steps: readonly PlanNode[], after: readonly string[]): Map<string, readonly string[]> {
  return new Map(
    steps.flatMap((node, index): [string, readonly string[]][] => {
      const rest = [...nodesOf(steps.slice(index + 1))].flatMap(([next]) =>
        'command' in next ? next.name : [],
      );
      const later = [...rest, ...after];
      if ('command' in node) return [[node.name, later]];
      return (node.type === 'together' ? node.branches : [node.steps]).flatMap((inner) => [
        ...laterIn(inner, later),
      ]);
    }),
  );
}
