import { all, event, flow, type Participant, participant, since, until } from '@quadrille/core';
import { declarationOf, definitionOf } from '@quadrille/core/internal/flows';

/** The `deps` of every sketched participant, by which a test steers its handlers. Ids are `participant/handler`. */
export interface Steering {
  /** What a step's `run` returns. */
  outcome(step: string, sagaId: string): 'succeeded' | 'refused' | 'waiting' | 'calling';
  /** What a call or a lookup finds. Undefined is a call that gets no answer, or a lookup that finds nothing. */
  verdict?(step: string, sagaId: string): Promise<'succeeded' | 'refused' | undefined>;
  /** Told of each handler that runs. */
  note?(
    handler: string,
    sagaId: string,
    what: 'run' | 'undo' | 'reverse' | 'confirm' | 'complete' | 'cancel' | 'react',
  ): void;
}

/** An event, or a join of them. `name@2` is `since(2, name)`, and `name<2` is `until(2, name)`. */
type Awaited = string | string[];

/** Step `x` is the handler `x/work`. It emits `x.done`, `x.failed` and `x.undone`. */
export interface StepSketch {
  on: Awaited;
  /** Who declares it, and by what name, if not `x/work`. */
  id?: `${string}/${string}`;
  /** The step whose events it emits, in place of its own. */
  emitsAs?: string;
  storedAs?: string;
  succeeds?: string;
  refuses?: boolean;
  /** What undoes it, besides `cancelled`. False for no undo. Default: nothing else. */
  undoOn?: string[] | false;
  effect?: boolean;
  /** It then has no undo. */
  phase?: 'pivot' | 'after-pivot';
  since?: number;
  until?: number;
  from?: 'now';
  retired?: boolean;
  /** For a step that takes the flow to end with another event. */
  cancels?: string;
}

/** A flow in few words. Its origin is `desk/<name>`, and it runs from `started` to `completed` or `cancelled`. */
export interface Sketch {
  name?: string;
  version?: number;
  steps: Record<string, StepSketch>;
  complete: Awaited;
  cancel?: string[];
  /** Its go-ahead is `go`, unless it says otherwise. */
  commit?: { on: Awaited; refusal?: string; since?: number; emits?: string };
  /** Reaction `x` is `x/react`, and publishes all of `emits`. */
  reactions?: Record<string, { on: string; emits: string[] }>;
  /** Published by `desk`, outside any handler. */
  publishes?: string[];
}

export const eventNamed = (name: string) =>
  event<object>(name, { type: 'record', name: name.replaceAll(/\W/g, '_'), fields: [] });

function triggerOf(awaited: Awaited) {
  if (typeof awaited === 'string') return eventNamed(awaited);
  const parts = awaited.map((part) => {
    const [name, version] = part.split(/[@<]/);
    const mark = part.includes('<') ? until : since;
    return [name!, version ? mark(Number(version), eventNamed(name!)) : eventNamed(name!)] as const;
  });
  return all(Object.fromEntries(parts));
}

/** Real participants with working handlers, which write nothing and do as their `Steering` says. */
export function build(sketch: Sketch) {
  const { name = 'trip', version = 1 } = sketch;
  const flowEndingWith = (cancels = 'cancelled') =>
    flow(name, {
      version,
      starts: eventNamed('started'),
      completes: eventNamed('completed'),
      cancels: eventNamed(cancels),
    });
  const noting =
    (id: string, what: Parameters<NonNullable<Steering['note']>>[2]) =>
    ({ deps, sagaId }: { deps: Steering; sagaId: string }) => {
      deps.note?.(id, sagaId, what);
      return {};
    };

  const desk = participant<Steering>('desk', { publishes: sketch.publishes?.map(eventNamed) });
  const ends = {
    complete: { on: triggerOf(sketch.complete), run: noting(`desk/${name}`, 'complete') },
    cancel: {
      on: (sketch.cancel ?? []).map(eventNamed),
      deadline: '60s',
      run: noting(`desk/${name}`, 'cancel'),
    },
  } as const;
  const { commit } = sketch;
  const origin = commit
    ? desk.origin(flowEndingWith(), {
        ...ends,
        commit: {
          since: commit.since,
          on: triggerOf(commit.on),
          emits: eventNamed(commit.emits ?? 'go'),
          refusal: commit.refusal ? eventNamed(commit.refusal) : undefined,
          run: () => ({}),
        },
      })
    : desk.origin(flowEndingWith(), ends);
  const participants: Participant<Steering>[] = [desk];

  const steps = Object.entries(sketch.steps).map(([key, step]) => {
    const { id = `${key}/work`, emitsAs: owner = key } = step;
    const [who, called] = id.split('/') as [string, string];
    const undoOn = !step.phase && (step.undoOn ?? []);
    if (!participants.some((any) => any.name === who)) participants.push(participant<Steering>(who));
    return participants
      .find((any) => any.name === who)!
      .step<unknown, object, object, undefined, object>(flowEndingWith(step.cancels), called, {
        on: triggerOf(step.on),
        succeeds: eventNamed(step.succeeds ?? `${owner}.done`),
        refuses: step.refuses ? eventNamed(`${owner}.failed`) : undefined,
        phase: step.phase,
        since: step.since,
        until: step.until,
        storedAs: step.storedAs,
        from: step.from,
        retired: step.retired,
        run({ deps, sagaId, succeed, refuse, wait, call }) {
          deps.note?.(id, sagaId, 'run');
          const outcomes = { succeeded: succeed({}), refused: refuse({}), waiting: wait(), calling: call() };
          return outcomes[deps.outcome(id, sagaId)];
        },
        effect: step.effect
          ? {
              async call({ deps, sagaId, succeed, refuse }) {
                const verdict = await deps.verdict?.(id, sagaId);
                if (!verdict) throw new Error('No answer');
                return verdict === 'succeeded' ? succeed({}) : refuse({});
              },
              async lookup({ deps, sagaId, succeed, refuse }) {
                const verdict = await deps.verdict?.(id, sagaId);
                return verdict && (verdict === 'succeeded' ? succeed({}) : refuse({}));
              },
              reverse: undoOn ? async (context) => noting(id, 'reverse')(context) : undefined,
            }
          : undefined,
        undo: undoOn
          ? { on: undoOn.map(eventNamed), emits: eventNamed(`${owner}.undone`), run: noting(id, 'undo') }
          : undefined,
        confirm: noting(id, 'confirm'),
      });
  });

  for (const [owner, { on, emits }] of Object.entries(sketch.reactions ?? {})) {
    participants.push(participant<Steering>(owner));
    participants.at(-1)!.reaction('react', {
      on: eventNamed(on),
      emits: emits.map(eventNamed),
      run({ deps, sagaId, publish }) {
        deps.note?.(`${owner}/react`, sagaId, 'react');
        for (const emitted of emits) publish(eventNamed(emitted), {});
      },
    });
  }
  return { participants, origin, steps };
}

export function declare(sketch: Sketch) {
  return build(sketch).participants.map((declared) => declarationOf(definitionOf(declared)));
}
