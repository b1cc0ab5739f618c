import type { EachNode, PlanNode, WhenNode } from './declaration.ts';
import { type Ask, nodesOf, type Place, placesOf } from './places.ts';
import type { AskStatus, EachState, Frame, World } from './state.ts';

/** A command, or the request to undo or to halt it. */
export interface Send extends Ask {
  readonly request: 'ask' | 'recall';
}

export interface ChangedFrame {
  readonly each: EachNode;
  readonly branch: number;
  readonly frame: Frame;
}

/** A frame that a walk is changing. */
export interface Scope {
  readonly each?: EachNode;
  readonly branch?: number;
  frame: Frame;
}

const NO_BRANCHES: EachState = { known: 0, started: 0, finished: 0 };

/** Goes through one saga's plan, forward or back, and gathers what must be sent and stored. */
export class Walk {
  readonly top: Scope;
  readonly sends: Send[] = [];
  readonly #places: ReadonlyMap<string, Place>;
  readonly #world: World;
  readonly #branches = new Map<string, { scope: Scope & ChangedFrame; before: Frame | undefined }>();

  constructor(plan: readonly PlanNode[], top: Frame, world: World) {
    this.top = { frame: top };
    this.#places = placesOf(plan);
    this.#world = world;
  }

  get changed(): ChangedFrame[] {
    return [...this.#branches.values()].flatMap(({ scope, before }) => (scope.frame === before ? [] : scope));
  }

  scopeOf({ place: { each }, branch }: Ask): Scope {
    return each && branch !== undefined ? this.branch(each, branch) : this.top;
  }

  statusOf(ask: Ask): AskStatus | undefined {
    const { each, name } = ask.place;
    if (each && (ask.branch ?? 0) >= this.stateOf(each).known) return undefined;
    return this.scopeOf(ask).frame.asks?.[name];
  }

  mark(scope: Scope, name: string, status: AskStatus): void {
    scope.frame = { ...scope.frame, asks: { ...scope.frame.asks, [name]: status } };
  }

  stateOf({ name }: EachNode): EachState {
    return this.top.frame.eaches?.[name] ?? NO_BRANCHES;
  }

  update(each: EachNode, change: Partial<EachState>): void {
    const { frame } = this.top;
    this.top.frame = {
      ...frame,
      eaches: { ...frame.eaches, [each.name]: { ...this.stateOf(each), ...change } },
    };
  }

  branch(each: EachNode, branch: number): Scope {
    const key = `${each.name}/${branch}`;
    let entry = this.#branches.get(key);
    if (!entry) {
      const isKnown = branch < this.stateOf(each).known;
      const before = isKnown ? this.#world.frame(each, branch) : undefined;
      if (!isKnown) this.update(each, { known: branch + 1 });
      this.#branches.set(key, (entry = { scope: { each, branch, frame: before ?? {} }, before }));
    }
    return entry.scope;
  }

  /** Sends what can be sent now. True once every step is done. */
  forward(steps: readonly PlanNode[], scope: Scope): boolean {
    return steps.every((node, index) => {
      switch (node.type) {
        case 'together':
          return all(node.branches, (branch) => this.forward(branch, scope));
        case 'when':
          return !this.#applies(node, steps.slice(index + 1), scope) || this.forward(node.steps, scope);
        case 'each':
          return this.#startBranches(node);
        default: {
          const status = scope.frame.asks?.[node.name];
          if (status === undefined || status === 'sent') this.send(scope, node.name, 'ask');
          return status === 'done';
        }
      }
    });
  }

  forwardBranch(each: EachNode, branch: number): void {
    const scope = this.branch(each, branch);
    if (scope.frame.counted || !this.forward(each.steps, scope)) return;
    scope.frame = { ...scope.frame, counted: 'finished' };
    this.update(each, { finished: this.stateOf(each).finished + 1 });
  }

  /** Asks for the undo of the last steps that may have an effect. True once none has. */
  back(steps: readonly PlanNode[], scope: Scope): boolean {
    return steps.toReversed().every((node) => {
      switch (node.type) {
        case 'together':
          return all(node.branches, (branch) => this.back(branch, scope));
        case 'when':
          return this.back(node.steps, scope);
        case 'each':
          return this.#unwindBranches(node);
        // Nothing unwinds until the pivot is known never to act.
        case 'pivot':
          return true;
        default: {
          const status = scope.frame.asks?.[node.name] ?? 'recalled';
          if (status !== 'recalled' && status !== 'recalling') this.send(scope, node.name, 'recall');
          return status === 'recalled';
        }
      }
    });
  }

  backBranch(each: EachNode, branch: number): void {
    const scope = this.branch(each, branch);
    if (scope.frame.counted === 'unwound' || !this.back(each.steps, scope)) return;
    scope.frame = { ...scope.frame, counted: 'unwound' };
    this.update(each, { unwound: (this.stateOf(each).unwound ?? 0) + 1 });
  }

  send(scope: Scope, name: string, request: Send['request']): void {
    this.mark(scope, name, request === 'ask' ? 'asked' : 'recalling');
    this.sends.push({ place: this.#places.get(name) as Place, branch: scope.branch, request });
  }

  #applies(when: WhenNode, later: readonly PlanNode[], scope: Scope): boolean {
    const decided = scope.frame.whens?.[when.name];
    if (decided !== undefined) return decided;
    // Only a restored origin finds steps begun behind a choice that it has not made. They show what it was.
    const applies =
      hasBegun(when.steps, scope.frame) ||
      (!hasBegun(later, scope.frame) && this.#world.applies(when, scope.branch));
    scope.frame = { ...scope.frame, whens: { ...scope.frame.whens, [when.name]: applies } };
    return applies;
  }

  #startBranches(each: EachNode): boolean {
    const count = this.stateOf(each).count ?? this.#world.count(each);
    if (this.stateOf(each).count === undefined) this.update(each, { count });
    for (;;) {
      const { started, finished } = this.stateOf(each);
      if (started >= count || started - finished >= (each.atOnce ?? Infinity)) return finished >= count;
      this.update(each, { started: started + 1 });
      this.forwardBranch(each, started);
    }
  }

  #unwindBranches(each: EachNode): boolean {
    const { known, unwound } = this.stateOf(each);
    if (known > 0 && unwound === undefined) {
      this.update(each, { unwound: 0 });
      for (let branch = 0; branch < known; branch++) this.backBranch(each, branch);
    }
    return (this.stateOf(each).unwound ?? 0) >= known;
  }
}

/** Like `every`, but it goes on after a false. */
function all<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.map(test).every(Boolean);
}

function hasBegun(steps: readonly PlanNode[], { asks = {}, eaches = {} }: Frame): boolean {
  return [...nodesOf(steps)].some(
    ([node]) => 'name' in node && (Object.hasOwn(asks, node.name) || Object.hasOwn(eaches, node.name)),
  );
}
