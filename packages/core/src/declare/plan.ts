import { QuadrilleError } from '../errors.ts';
import type { PlanNode } from '../kinds/plan/declaration.ts';
import { nodesOf, placesOf } from '../kinds/plan/places.ts';
import { type Command, describeCommand } from './command.ts';
import { type Duration, milliseconds } from './duration.ts';
import { type Flow, requirePositiveInteger } from './flow.ts';

export interface AskOptions {
  /** Unwinds the saga if the answer takes longer. For the pivot, it asks the pivot to halt. */
  readonly timeout?: Duration;
}

export interface EachOptions {
  /** The most branches that may be unfinished at a time. Default: all. */
  readonly atOnce?: number;
}

/** One object type, so that an error message shows the names and not how they were put together. */
type Flat<Type> = { readonly [Name in keyof Type]: Type[Name] } & {};
type Nothing = Record<never, never>;
type AddedBy<Branches> = Branches extends readonly [
  (branch: never) => { types?: { added: infer Added } },
  ...infer Rest,
]
  ? Added & AddedBy<Rest>
  : Nothing;

// These two are named for the error messages that show them.
interface NotAFieldOfTheCommand<Field> {
  readonly notAField: Field;
}
interface DataAndNotAPromise {
  readonly aPlansFunctionCannotBeAsync: never;
}
type Stray<Data, Given> = unknown extends Data ? never : Exclude<keyof Given, keyof Data>;
/**
 * Makes a command's data. TypeScript lets a callback return fields that nobody asked for, so a
 * misspelt optional one would be dropped unseen. `Given` is what it does return.
 */
type DataFrom<Seen, Data, Given> = [Stray<Data, Given>] extends [never]
  ? NoInfer<(seen: Seen) => Data>
  : [Given] extends [PromiseLike<unknown>]
    ? NoInfer<(seen: Seen) => DataAndNotAPromise>
    : (seen: Seen) => Given & NoInfer<{ [Field in Stray<Data, Given>]: NotAFieldOfTheCommand<Field> }>;

/** The kinds of list that `Steps` can be: a plan, a branch of it, or a branch of an `each`. */
interface Lists<Seen, Added> {
  plan: Plan<Flat<Seen>>;
  branch: Branch<Flat<Seen>, Flat<Added>>;
  item: Steps<Flat<Seen>, Flat<Added>, 'item'>;
}
type List = keyof Lists<unknown, unknown>;
type Inner<Seen, Outer extends List> = Lists<Seen, Nothing>[Outer extends 'item' ? 'item' : 'branch'];
type Then<Seen, Added, More, In extends List> = Lists<Seen & More, Added & More>[In];

/**
 * Steps that are done in order. Each function sees the start's data as `start`, and every earlier
 * answer under its name. It only computes: it may run more than once, and its result is stored.
 */
export interface Steps<Seen, Added, In extends List> {
  /** Sends a command, and waits for its answer. A refusal unwinds the saga. */
  ask<Name extends string, Data, Done, Given>(
    name: Name,
    command: Command<Data, Done>,
    data: DataFrom<Seen, Data, Given>,
    options?: AskOptions,
  ): Then<Seen, Added, Record<Name, Done>, In>;
  /** Does `steps` only if `test` says so. Later functions see their answers as optional. */
  when<More>(
    name: string,
    test: (seen: Seen) => boolean,
    steps: (then: Inner<Seen, In>) => { types?: { added: More } },
  ): Then<Seen, Added, Partial<More>, In>;
  /** Does the branches side by side, and goes on when all are done. */
  together<const Branches extends readonly ((branch: Inner<Seen, In>) => { types?: { added: unknown } })[]>(
    ...branches: Branches
  ): Then<Seen, Added, AddedBy<Branches>, In>;
  /** Carries the answers' types for the type checker. Never set. */
  readonly types?: { seen: Seen; added: Added };
}

/** Steps outside any `each`. */
export interface Branch<Seen, Added, In extends List = 'branch'> extends Steps<Seen, Added, In> {
  /** Does `steps` for every item, side by side. Later functions see a list: each item, with its answers. */
  each<Name extends string, Item, More>(
    name: Name,
    items: (seen: Seen) => readonly Item[],
    steps: (branch: Inner<Seen & { item: Item }, 'item'>) => { types?: { added: More } },
    options?: EachOptions,
  ): Then<Seen, Added, Record<Name, readonly Flat<{ item: Item } & More>[]>, In>;
}

/** The order of a saga's steps, to pass to `orchestrate`. */
export interface Plan<Seen = unknown> extends Branch<Seen, unknown, 'plan'> {
  /** The point of no return. Like `ask`, but once it has succeeded nothing is undone, and the saga can only complete. */
  pivot<Name extends string, Data, Done, Given>(
    name: Name,
    command: Command<Data, Done>,
    data: DataFrom<Seen, Data, Given>,
    options?: AskOptions,
  ): Plan<Flat<Seen & Record<Name, Done>>>;
}

type Compute = (seen: never) => unknown;

/** A plan's shape, which is data, and by name the code that goes with it. */
export interface PlanParts {
  readonly steps: readonly PlanNode[];
  readonly functions: ReadonlyMap<string, Compute>;
  readonly commands: ReadonlyMap<string, Command>;
}

const NAME = /^[a-zA-Z][\w-]{0,63}$/;
const RESERVED = ['start', 'item'];

/** Every method returns a new plan, so that versions can share a beginning. */
class Builder implements PlanParts {
  readonly steps: readonly PlanNode[];
  readonly functions: ReadonlyMap<string, Compute>;
  readonly commands: ReadonlyMap<string, Command>;

  constructor(parts: readonly PlanParts[] = [], steps = parts.flatMap((part) => part.steps)) {
    this.steps = steps;
    this.functions = new Map(parts.flatMap(({ functions }) => [...functions]));
    this.commands = new Map(parts.flatMap(({ commands }) => [...commands]));
  }

  ask(name: string, command: Command, data: Compute, options?: AskOptions): Builder {
    return this.#asking('ask', name, command, data, options);
  }

  pivot(name: string, command: Command, data: Compute, options?: AskOptions): Builder {
    return this.#asking('pivot', name, command, data, options);
  }

  when(name: string, test: Compute, steps: (then: Builder) => unknown): Builder {
    const inner = built(steps);
    return this.#adding({ type: 'when', name, steps: inner.steps }, [inner, computing(name, test)]);
  }

  each(
    name: string,
    items: Compute,
    steps: (branch: Builder) => unknown,
    { atOnce }: EachOptions = {},
  ): Builder {
    if (atOnce !== undefined) requirePositiveInteger(`"atOnce" of "${name}"`, atOnce);
    const inner = built(steps);
    return this.#adding({ type: 'each', name, atOnce, steps: inner.steps }, [inner, computing(name, items)]);
  }

  together(...branches: ((branch: Builder) => unknown)[]): Builder {
    const inner = branches.map(built);
    return this.#adding({ type: 'together', branches: inner.map(({ steps }) => steps) }, inner);
  }

  #asking(
    type: 'ask' | 'pivot',
    name: string,
    command: Command,
    data: Compute,
    { timeout }: AskOptions = {},
  ): Builder {
    const timeoutMs = timeout && milliseconds(timeout, `The timeout of "${name}"`);
    const own = { ...computing(name, data), commands: new Map([[name, command]]) };
    return this.#adding({ type, name, command: describeCommand(command), timeoutMs }, [own]);
  }

  #adding(node: PlanNode, parts: readonly PlanParts[]): Builder {
    const steps = [...this.steps, node];
    const mistake = mistakeIn(steps);
    if (mistake) throw new QuadrilleError('INVALID_DECLARATION', `A plan ${mistake}`);
    return new Builder([this, ...parts], steps);
  }
}

/** Begins a plan for the sagas of a flow. */
export function plan<Start>(_flow: Flow<Start>): Plan<{ readonly start: Start }> {
  return new Builder() as unknown as Plan<{ readonly start: Start }>;
}

export function partsOfPlan(given: unknown): PlanParts {
  if (given instanceof Builder) return given;
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    'A plan, or a branch of one, is missing. Make it with plan(flow), and have each branch return its steps.',
  );
}

function built(steps: (branch: Builder) => unknown): PlanParts {
  const parts = partsOfPlan(steps(new Builder()));
  if (parts.steps.length > 0) return parts;
  // Each method returns a new plan, so a branch that returns its argument has dropped its steps.
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    'A branch of a plan has no steps. Return the result of its last ask().',
  );
}

function computing(name: string, compute: Compute): PlanParts {
  return { steps: [], functions: new Map([[name, compute]]), commands: new Map() };
}

function mistakeIn(steps: readonly PlanNode[]): string | undefined {
  const names = new Set<string>();
  let pivot: string | undefined;
  for (const [node, each] of nodesOf(steps)) {
    if (node.type === 'together') continue;
    const { name, type } = node;
    if (!NAME.test(name) || RESERVED.includes(name) || name in Object.prototype) {
      return `cannot use the name ${JSON.stringify(name)}. Use up to 64 letters, digits, "_" or "-", starting with a letter, and not "start" or "item".`;
    }
    if (names.has(name)) return `uses the name "${name}" twice. Give each step its own.`;
    if (type === 'each' && each)
      return `has "${name}" inside the each() "${each.name}". List the pairs in one each().`;
    if (type === 'pivot' && pivot)
      return `has two pivots, "${pivot}" and "${name}". Make the second an ask().`;
    if (type === 'pivot' && !steps.includes(node))
      return `has its pivot "${name}" in a branch. Move it to the top of the plan.`;
    if (type === 'pivot') pivot = name;
    names.add(name);
  }
  const late = [...placesOf(steps).values()].find(
    ({ phase, timeoutMs }) => phase === 'after-pivot' && timeoutMs !== undefined,
  );
  return late && `gives "${late.name}" a timeout, but nothing gives up after the pivot. Remove it.`;
}
