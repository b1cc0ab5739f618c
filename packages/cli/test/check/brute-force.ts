import { modelOf } from '@quadrille/core/internal/flows';
import { decideOrigin, type OriginState } from '../../../core/src/kinds/origin/decide.ts';
import { decideStep, IDLE, type StepInput, type StepState } from '../../../core/src/kinds/step/decide.ts';
import type { Move } from '../../src/check/finding.ts';
import type { System } from '../../src/check/system.ts';

// An explorer with no reduction and none of the checker's code: every move is tried in every state.

interface World {
  origin: OriginState;
  byDeadline?: boolean;
  steps: { state: StepState; did: string[]; resume?: boolean; lost?: boolean }[];
  emitted: string[];
  /** `handler event` pairs, kept only when each event is delivered exactly once. */
  delivered: string[];
}

interface Option {
  /** Undefined for a delivery that changes nothing. */
  move?: Move;
  next: World;
  optional?: boolean;
}

const plus = (items: string[], item?: string) => (item ? [...new Set([...items, item])].toSorted() : items);

export function bruteForce(system: System, flowVersion: number, delivery: 'exactly-once' | 'any-number') {
  const handlers = system.participants.flatMap(({ name, handlers: own }) =>
    own.map((handler) => ({ ...handler, participant: name, id: `${name}/${handler.name}` })),
  );
  const origin = handlers.find((handler) => handler.kind === 'origin')!;
  const flow = { ...origin.flow, steps: handlers.filter((handler) => handler.kind === 'step') };
  const goAhead = origin.commit && flowVersion >= origin.commit.since ? origin.commit.emits : undefined;
  const consumedBy = (handler: (typeof handlers)[0]) => modelOf(handler).consumes;
  const start: World = {
    origin: { status: 'running', flowVersion },
    steps: flow.steps.map(() => ({ state: IDLE, did: [] })),
    emitted: [flow.starts],
    delivered: [],
  };

  function* deliveries(
    world: World,
    handler: typeof origin | (typeof flow.steps)[0],
  ): Generator<[string, World]> {
    for (const event of consumedBy(handler).filter((any) => world.emitted.includes(any))) {
      const pair = `${handler.id} ${event}`;
      if (delivery === 'any-number') yield [event, world];
      else if (!world.delivered.includes(pair))
        yield [event, { ...world, delivered: plus(world.delivered, pair) }];
    }
  }

  function* options(world: World): Generator<Option> {
    for (const [event, taken] of [[undefined, world] as const, ...deliveries(world, origin)]) {
      const decision = decideOrigin(
        origin,
        world.origin,
        event ? { kind: 'event', event, flowVersion } : { kind: 'cancel' },
      );
      if (!('state' in decision)) {
        if (taken !== world) yield { next: taken };
        continue;
      }
      const emits = 'emits' in decision ? decision.emits : undefined;
      const happening = event ? ({ kind: 'deliver', event } as const) : ({ kind: 'deadline' } as const);
      yield {
        move: {
          participant: origin.participant,
          handler: origin.name,
          ...happening,
          action: decision.action,
          emits,
        },
        next: {
          ...taken,
          origin: decision.state,
          byDeadline: !event || undefined,
          emitted: plus(world.emitted, emits),
        },
        optional: !event || world.origin.arrived?.includes(event),
      };
    }

    for (const [index, step] of flow.steps.entries()) {
      const { state, did, resume, lost } = world.steps[index]!;
      const verdicts = step.refuses ? (['succeeded', 'refused'] as const) : (['succeeded'] as const);
      const inputs: [object, StepInput, World][] = [];
      for (const [event, taken] of deliveries(world, step)) {
        const input = { kind: 'event', event, flowVersion } as const;
        if (decideStep(step, state, input).action !== 'run')
          inputs.push([{ kind: 'deliver', event }, input, taken]);
        else {
          for (const outcome of [
            ...verdicts,
            'waiting' as const,
            ...(step.effect ? ['calling' as const] : []),
          ]) {
            inputs.push([{ kind: 'deliver', event, outcome }, { kind: 'outcome', outcome }, taken]);
          }
        }
      }
      const pending = state.status === 'waiting' || state.status === 'calling';
      for (const outcome of pending ? verdicts : lost ? (['succeeded'] as const) : []) {
        inputs.push([{ kind: 'verdict', outcome }, { kind: 'outcome', outcome }, world]);
      }
      for (const kind of ['not-called', 'reversed', ...(resume ? ['resume' as const] : [])] as const) {
        inputs.push([{ kind }, { kind }, world]);
      }

      for (const [happening, input, taken] of inputs) {
        const { action, emits, ...decision } = decideStep(step, state, input);
        if (action === 'skip' || action === 'dead-letter') {
          if (taken !== world) yield { next: taken };
          continue;
        }
        const noted = ['succeed', 'refuse', 'block', 'abandon', 'undo', 'confirm'].includes(action);
        const after = {
          state: decision.state,
          did: plus(did, noted ? action.replace('abandon', 'block') : undefined),
          resume: decision.resume || undefined,
          lost: (input.kind === 'not-called' && action === 'abandon') || undefined,
        };
        yield {
          move: { participant: step.participant, handler: step.name, ...happening, action, emits } as Move,
          next: { ...taken, steps: world.steps.with(index, after), emitted: plus(world.emitted, emits) },
          optional: input.kind === 'not-called' || (input.kind === 'outcome' && lost),
        };
      }
    }

    const publishing: Move[] = [
      ...system.participants.flatMap(({ name, publishes }) =>
        publishes.map((emits) => ({ participant: name, kind: 'publish' as const, emits })),
      ),
      ...handlers
        .filter((handler) => handler.kind === 'reaction')
        .filter(({ on }) => world.emitted.includes(on[0]!))
        .flatMap(({ participant, name, on, emits }) =>
          emits.map((one) => ({
            participant,
            handler: name,
            kind: 'publish' as const,
            event: on[0],
            emits: one,
          })),
        ),
    ];
    const heard = [origin, ...flow.steps].flatMap(consumedBy);
    for (const move of publishing.filter(
      ({ emits }) => heard.includes(emits!) && !world.emitted.includes(emits!),
    )) {
      yield { move, next: { ...world, emitted: plus(world.emitted, move.emits) }, optional: true };
    }
  }

  /** Everything that is wrong in one state, as `rule subject`. */
  function faults(world: World): string[] {
    const open = [...options(world)];
    const resting = open.every(({ optional, move }) => optional || !move);
    const { status } = world.origin;
    const stuck = resting && status === 'running' && !open.some(({ move }) => move?.kind === 'publish');
    const stalled = stuck && open.some(({ move }) => move?.kind === 'deadline');
    const committed = goAhead !== undefined && world.emitted.includes(goAhead);
    const refusal = world.steps.some(({ did }) => did.includes('refuse'));
    const found = flow.steps.flatMap((step, index) => {
      const did = (action: string) => world.steps[index]!.did.includes(action);
      const standing = status === 'cancelled' && did('succeed') && !step.undo && !(goAhead && step.phase);
      return Object.entries({
        'commit-too-early': committed && did('refuse') && step.phase !== 'pivot',
        'cancelled-after-pivot': status === 'cancelled' && did('succeed') && goAhead && step.phase,
        'completed-but-undone': status === 'completed' && did('undo'),
        'completed-but-blocked': status === 'completed' && did('block'),
        'completed-but-refused': status === 'completed' && did('refuse'),
        'cancelled-but-confirmed': status === 'cancelled' && did('confirm'),
        'never-undone':
          status === 'cancelled' &&
          resting &&
          did('succeed') &&
          !did('undo') &&
          !did('confirm') &&
          !step.phase,
        'no-undo': standing,
        'no-undo-before-refusal': standing && refusal && !world.byDeadline,
        'refusal-ends-by-deadline': stalled && did('refuse'),
      }).flatMap(([rule, isFound]) => (isFound ? [`${rule} ${step.id}`] : []));
    });
    const isEarly = found.some((fault) => fault.startsWith('commit-too-early'));
    if (stuck && !stalled && !isEarly) found.push(`never-ends ${origin.id}`);
    return stalled && !refusal ? [...found, `stalls ${origin.id}`] : found;
  }

  /** The promise in its own words, with none of the rules by which the checker divides it. */
  function breaksG9(world: World): boolean {
    const pivot = world.steps.find((_, index) => flow.steps[index]!.phase === 'pivot');
    if (!goAhead || !pivot?.did.includes('succeed')) return false;
    const resting = [...options(world)].every(
      ({ optional, move }) => !move || (optional && move.kind !== 'publish'),
    );
    const { status } = world.origin;
    return (
      status === 'cancelled' ||
      world.steps.some(({ did }) => did.includes('undo')) ||
      (resting && status === 'running')
    );
  }

  return {
    /** Each fault, with the fewest moves that lead to it. */
    explore() {
      const distances = new Map<string, number>();
      const seen = new Set<string>();
      let completes = false;
      let keepsG9 = true;
      for (let level = [start], distance = 0; level.length > 0; distance++) {
        const further: World[] = [];
        for (const world of level) {
          const key = JSON.stringify(world);
          if (seen.has(key)) continue;
          seen.add(key);
          completes ||= world.origin.status === 'completed';
          keepsG9 &&= !breaksG9(world);
          for (const fault of faults(world)) if (!distances.has(fault)) distances.set(fault, distance);
          for (const { move, next } of options(world)) (move ? further : level).push(next);
        }
        level = further;
      }
      return { distances, completes, keepsG9 };
    },
    /** The faults at the end of these moves. Throws at one that is not possible. */
    follow(moves: readonly Move[]) {
      let world = start;
      for (const move of moves) {
        const option = [...options(world)].find((any) => JSON.stringify(any.move) === JSON.stringify(move));
        if (!option) throw new Error(`Impossible move: ${JSON.stringify(move)}`);
        world = option.next;
      }
      return faults(world);
    },
  };
}
