import type { Definition, HandlerDeclaration } from '@quadrille/core/internal/flows';

export type Steps = Extract<HandlerDeclaration, { plans: unknown }>['plans'][number]['steps'];
type Node = Steps[number];

/** One turn on the way to an ask: the position in a list of steps, or the branch of a `together` or an `each`. */
type Turn = { readonly step: number } | { readonly branch: number | 'each' };

/** An ask as its plan declares it. The runtime has its own reading of a plan, which no test should lean on. */
export type Site = Extract<Node, { command: unknown }> & {
  readonly path: readonly Turn[];
  /** It is in no `when` and no `each`. */
  readonly isCertain: boolean;
};

export function sitesIn(steps: Steps, above: readonly Turn[] = [], isCertain = true): Site[] {
  return steps.flatMap((node, step) => {
    const path = [...above, { step }];
    if (node.type === 'together')
      return node.branches.flatMap((each, branch) => sitesIn(each, [...path, { branch }], isCertain));
    if (node.type === 'each') return sitesIn(node.steps, [...path, { branch: 'each' }], false);
    return node.type === 'when' ? sitesIn(node.steps, path, false) : { ...node, path, isCertain };
  });
}

/** The asks of all of a participant's plans. */
export function sitesOf({ handlers }: Definition): Site[] {
  return [...handlers.values()].flatMap(({ declaration }) =>
    'plans' in declaration ? declaration.plans.flatMap(({ steps }) => sitesIn(steps)) : [],
  );
}

/** `ask` is a name, followed in an `each` by a slash and the branch. */
export function isAt(ask: string, { name }: Site): boolean {
  return ask.split('/')[0] === name;
}

/** Whether `first` must have succeeded before `second` is asked. Branches have no order among themselves. */
export function precedes(first: { ask: string; site: Site }, second: { ask: string; site: Site }): boolean {
  for (const [depth, turn] of first.site.path.entries()) {
    const other = second.site.path[depth];
    if (!other) return false;
    if ('step' in turn && 'step' in other) {
      if (turn.step !== other.step) return turn.step < other.step;
    } else if ('branch' in turn && 'branch' in other) {
      const isSame =
        turn.branch === 'each'
          ? first.ask.split('/')[1] === second.ask.split('/')[1]
          : turn.branch === other.branch;
      if (!isSame) return false;
    }
  }
  return false;
}
