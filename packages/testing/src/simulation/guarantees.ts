import type { Ending } from '@quadrille/core';
import {
  emittedBy,
  hasAllArrived,
  type OriginDeclaration,
  type ReactionDeclaration,
  type StepDeclaration,
} from '@quadrille/core/internal';
import type { Declared, Evidence, SagaEvidence } from './evidence.ts';
import type { Violation } from './moves.ts';

/** Where `quadrille check` has a rule for the same thing, it has the same name. */
type Rules = readonly (readonly [rule: string, broken: boolean | undefined, message: string])[];

/** One handler's part in one saga. */
class Part {
  readonly saga: SagaEvidence;
  readonly #handler: Declared;
  readonly #peers: readonly Declared[];

  constructor(saga: SagaEvidence, handler: Declared, handlers: readonly Declared[]) {
    this.saga = saga;
    this.#handler = handler;
    this.#peers = handlers.filter((other) => other !== handler && other.participant === handler.participant);
  }

  did(...deeds: string[]): number {
    return this.saga.deeds.filter(({ handler, deed }) => handler === this.#handler.id && deeds.includes(deed))
      .length;
  }

  /** An event names only its participant, so one that two of its handlers emit tells nothing. */
  published(type: string | undefined): number | undefined {
    if (this.#peers.some(({ declaration }) => emittedBy(declaration).includes(type ?? ''))) return undefined;
    const own = this.saga.events.filter(
      ({ source, resent }) => source === this.#handler.participant && !resent,
    );
    return own.filter((event) => event.type === type).length;
  }

  /** G1, for a deed that emits this event each time it commits. */
  matches(deed: string, type: string | undefined): Rules[number] {
    const [commits, events = commits] = [this.did(deed), this.published(type)];
    return [
      'unmatched-event',
      commits !== events,
      `G1: it committed "${deed}" ${commits} times, and published ${type} ${events} times.`,
    ];
  }
}

/** Holds a system at rest to the guarantees. */
export function judge({ handlers, sagas }: Evidence): {
  violations: Violation[];
  endings: Map<string, Ending>;
} {
  const violations: Violation[] = [];
  const endings = new Map<string, Ending>();
  for (const saga of sagas) {
    const parts = handlers.map((handler) => ({ ...handler, part: new Part(saga, handler, handlers) }));
    for (const { id, declaration, part } of parts) {
      let rules: Rules;
      if (declaration.kind === 'reaction') rules = reactionRules(id, declaration, saga);
      else {
        const peers = parts.filter(
          ({ declaration: d }) => d.kind !== 'reaction' && d.flow.name === declaration.flow.name,
        );
        const origin = peers.find((peer) => peer.declaration.kind === 'origin')?.part;
        const ending = origin?.did('complete')
          ? 'completed'
          : origin?.did('cancel')
            ? 'cancelled'
            : undefined;
        const anyRefused = peers.some(
          ({ declaration: d, part: p }) => d.kind === 'step' && p.published(d.refuses),
        );
        if (ending) endings.set(saga.sagaId, ending);
        if (declaration.kind === 'plan') throw new Error(`The simulation cannot judge the plan ${id}.`);
        rules =
          declaration.kind === 'origin'
            ? originRules(declaration, part)
            : stepRules(id, declaration, part, ending, anyRefused);
      }
      for (const [rule, broken, message] of rules) {
        if (broken)
          violations.push({ rule, subject: id, message: `${id}, in ${saga.sagaId}, breaks ${message}` });
      }
    }
  }
  return { violations, endings };
}

function originRules({ flow }: OriginDeclaration, part: Part): Rules {
  const [begun = 0, ended] = [part.published(flow.starts), part.did('complete', 'cancel')];
  return [
    ['begun-twice', begun > 1, `G2: it began the saga ${begun} times.`],
    ['never-ended', begun > 0 && ended === 0, 'G4: the saga never ended.'],
    ['ended-twice', ended > 1, `G4: the saga ended ${ended} times.`],
    part.matches('complete', flow.completes),
    part.matches('cancel', flow.cancels),
  ];
}

function stepRules(
  id: string,
  step: StepDeclaration,
  part: Part,
  ending: Ending | undefined,
  anyRefused: boolean,
): Rules {
  const { events, notes } = part.saga;
  const deferred = part.did('waiting', 'calling');
  const successes = deferred
    ? (part.published(step.succeeds) ?? part.did('undo', 'confirm'))
    : part.did('succeeded');
  const refusals = part.published(step.refuses) ?? 0;
  const [undos, confirms, abandons] = [part.did('undo'), part.did('confirm'), part.did('abandon')];
  const requests = part.saga.requests.filter(({ handler }) => handler === id);
  const called = requests.some(({ purpose, succeeded }) => purpose !== 'reverse' && succeeded);
  const reversed = requests.some(({ purpose }) => purpose === 'reverse');
  const asks = requests.filter(({ purpose }) => purpose !== 'reverse');
  const keys = new Set(asks.map((each) => each.idempotencyKey));
  const calledAgain = asks.some(
    ({ purpose }, index) => purpose === 'call' && asks[index - 1]?.purpose === 'call',
  );

  const version = events[0]?.flowVersion ?? Infinity;
  const triggered =
    !step.retired &&
    version >= (step.since ?? 0) &&
    hasAllArrived(
      step.on,
      events.map(({ type }) => type),
      version,
    );
  const noted = notes.some(
    (note) => `${note.participant}/${note.handler}` === id && note.type === 'empty-undo',
  );
  const blocked = !successes && !refusals && (noted || abandons > 0 || (triggered && !deferred));
  const [completed, cancelled] = [ending === 'completed', ending === 'cancelled'];
  return [
    [
      'ran-twice',
      part.did('succeeded') + deferred > 1 || successes + refusals > 1 || part.did('record') > 1,
      'G2: it ran more than once.',
    ],
    ['confirmed-twice', confirms > 1, 'G2: it was confirmed more than once.'],
    ['refusal-kept', part.did('refused') > 0, 'G1: it refused, and yet its writes were committed.'],
    ['changed-key', keys.size > 1, 'G2: its calls did not all carry the same idempotency key.'],
    [
      'called-blindly',
      calledAgain && step.effect?.lookup && !notes.some(({ type }) => type === 'redriven'),
      'G2: it made its call again without asking its lookup about the last one.',
    ],
    [
      'call-forgotten',
      called && !successes,
      'G4: a call took effect, but the step ended as if it had not. Check its "lookup" and "settle".',
    ],
    ['undone-twice', undos + abandons > 1, 'G3: it was undone more than once.'],
    [
      'undone-unrun',
      undos > successes || (reversed && !called),
      'G3: it was undone without having taken effect.',
    ],
    ...(deferred ? [] : [part.matches('succeeded', step.succeeds)]),
    part.matches('undo', step.undo?.emits),
    [
      'completed-but-undone',
      completed && (undos > 0 || reversed),
      'G4: the saga completed, but this step was undone.',
    ],
    ['completed-but-refused', completed && refusals > 0, 'G4: the saga completed, but this step refused.'],
    [
      'completed-but-blocked',
      completed && blocked,
      'G4: the saga completed, but this step was kept from running.',
    ],
    [
      'never-confirmed',
      completed && successes > undos + confirms,
      'G4: the saga completed, but this step was never confirmed.',
    ],
    [
      'cancelled-but-confirmed',
      cancelled && confirms > 0,
      'G4: the saga was cancelled, but this step was confirmed.',
    ],
    [
      'never-undone',
      cancelled && step.undo && successes > undos + confirms,
      'G4: the saga was cancelled, but this step was never undone.',
    ],
    [
      'never-abandoned',
      cancelled && deferred > successes + abandons,
      'G4: the saga was cancelled, but this step still waits.',
    ],
    ['never-reversed', undos > 0 && called && !reversed, 'G4: it was undone, but its call still stands.'],
    [
      'no-undo-before-refusal',
      cancelled && anyRefused && !step.undo && successes > 0,
      'G4: another step refused, and this one has no undo.',
    ],
  ];
}

function reactionRules(id: string, { on, once, retired }: ReactionDeclaration, saga: SagaEvidence): Rules {
  const due = retired ? [] : saga.events.filter(({ type }) => on.includes(type));
  const handled = saga.deeds.filter(({ handler }) => handler === id).map(({ eventId }) => eventId);
  const expected = once === 'per-saga' ? Math.min(1, due.length) : due.length;
  const overtaken = on.some((type) => {
    const positions = due.filter((event) => event.type === type).map((event) => handled.indexOf(event.id));
    return positions.some((position, index) => position >= 0 && position < (positions[index - 1] ?? 0));
  });
  return [
    ['ran-twice', handled.length > expected, `G2: it ran ${handled.length} times, not ${expected}.`],
    ['dropped', handled.length < expected, `G6: it ran ${handled.length} times, not ${expected}.`],
    ['reordered', overtaken, "G5: it handled a topic's events out of order."],
  ];
}
