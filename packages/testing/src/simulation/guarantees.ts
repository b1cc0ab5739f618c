import type { Ending } from '@quadrille/core';
import { type HandlerDeclaration, modelOf } from '@quadrille/core/internal/flows';
import type { Declared, Evidence, SagaEvidence } from './evidence.ts';
import type { Violation } from './moves.ts';
import { sagaInWords } from './narrate.ts';
import { planRules } from './plan-rules.ts';

type Of<Kind> = Extract<HandlerDeclaration, { kind: Kind }>;

/** Where `quadrille check` has a rule for the same thing, it has the same name. */
export type Rules = readonly (readonly [rule: string, broken: boolean | undefined, message: string])[];

/** One handler's part in one saga, or in one ask of it. */
class Part {
  readonly saga: SagaEvidence;
  readonly ask: string | undefined;
  readonly #handler: Declared;
  readonly #peers: readonly Declared[];

  constructor(saga: SagaEvidence, handler: Declared, handlers: readonly Declared[], ask?: string) {
    this.saga = ask === undefined ? saga : evidenceOfAsk(saga, ask);
    this.ask = ask;
    this.#handler = handler;
    this.#peers = handlers.filter((other) => other !== handler && other.participant === handler.participant);
  }

  did(...deeds: string[]): number {
    return this.saga.deeds.filter(({ handler, deed }) => handler === this.#handler.id && deeds.includes(deed))
      .length;
  }

  /** An event names only its participant, so one that two of its handlers emit tells nothing. */
  published(type: string | undefined): number | undefined {
    if (this.#peers.some(({ declaration }) => modelOf(declaration).emits.includes(type ?? '')))
      return undefined;
    const own = this.saga.events.filter(
      ({ source, resent }) => source === this.#handler.participant && !resent,
    );
    const count = own.filter((event) => event.type === type).length;
    // A served step repeats its answer whenever it is asked again.
    return this.ask === undefined ? count : Math.min(1, count);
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

function evidenceOfAsk({ sagaId, events, deeds, requests, notes }: SagaEvidence, ask: string): SagaEvidence {
  const isOfAsk = (each: object): boolean => Reflect.get(each, 'ask') === ask;
  return {
    sagaId,
    events: events.filter(isOfAsk),
    deeds: deeds.filter(isOfAsk),
    requests: requests.filter(isOfAsk),
    notes: notes.filter(isOfAsk),
  };
}

/** A step that serves a command has a part for each ask that was put to it, or that it acted on. */
function partsOf(saga: SagaEvidence, declared: readonly Declared[]): (Declared & { part: Part })[] {
  // A step that is not for this saga's version may share its events with one that is.
  const handlers = declared.filter((handler) => !isOutOfVersion(handler, saga));
  return handlers.flatMap((handler) => {
    const { id, declaration } = handler;
    if (declaration.kind !== 'step' || !declaration.serves)
      return { ...handler, part: new Part(saga, handler, handlers) };
    const asks = [
      ...saga.events.filter(
        ({ type, flow }) => flow === declaration.flow.name && type === declaration.on[0]?.event,
      ),
      ...saga.deeds.filter((deed) => deed.handler === id),
    ].map(({ ask }) => ask ?? '');
    return [...new Set(asks)].map((ask) => ({ ...handler, part: new Part(saga, handler, handlers, ask) }));
  });
}

function isOutOfVersion({ declaration: step }: Declared, { events }: SagaEvidence): boolean {
  if (step.kind !== 'step') return false;
  const version = events.find(({ flow }) => flow === step.flow.name)?.flowVersion ?? step.flow.version;
  return version < (step.since ?? 0) || (step.until !== undefined && version >= step.until);
}

function hasActed({ id }: Declared, { deeds, requests }: SagaEvidence): boolean {
  return [...deeds, ...requests].some(({ handler }) => handler === id);
}

/** How a saga stands in one flow, by what all of that flow's handlers did. */
interface Standing {
  readonly ending: Ending | undefined;
  readonly anyRefused: boolean;
  readonly isPastPivot: boolean;
}

function standingIn(flow: string, parts: readonly (Declared & { part: Part })[]): Standing {
  const peers = parts.filter(({ declaration: d }) => d.kind !== 'reaction' && d.flow.name === flow);
  const steps = peers.flatMap(({ declaration: step, part }) => (step.kind === 'step' ? { step, part } : []));
  const origin = peers.find(({ declaration }) => declaration.kind !== 'step')?.part;
  return {
    ending: origin?.did('complete') ? 'completed' : origin?.did('cancel') ? 'cancelled' : undefined,
    anyRefused: steps.some(({ step, part }) => part.published(step.refuses)),
    isPastPivot: steps.some(
      ({ step, part }) =>
        step.phase === 'pivot' && (part.did('succeeded', 'record') || part.published(step.succeeds)),
    ),
  };
}

/** Holds a system at rest to the guarantees. */
export function judge({ handlers, sagas }: Evidence): {
  violations: Violation[];
  endings: Map<string, Ending>;
} {
  const violations: Violation[] = [];
  const endings = new Map<string, Ending>();
  for (const saga of sagas) {
    const parts = partsOf(saga, handlers);
    const standings = new Map<string, Standing>();
    for (const { knownAs } of handlers.filter((each) => isOutOfVersion(each, saga) && hasActed(each, saga))) {
      const message = `${knownAs}, in ${saga.sagaId}, breaks G2: it acted in a version that it is not for.`;
      violations.push({ rule: 'wrong-version', subject: knownAs, message });
    }
    for (const { id, knownAs, declaration, part } of parts) {
      let rules: Rules;
      if (declaration.kind === 'reaction') rules = reactionRules(id, declaration, saga);
      else {
        const { name, version } = declaration.flow;
        const standing = standings.get(name) ?? standingIn(name, parts);
        standings.set(name, standing);
        if (standing.ending) endings.set(saga.sagaId, standing.ending);
        if (declaration.kind === 'step') rules = stepRules(id, declaration, part, standing);
        else if (declaration.kind === 'origin')
          rules = [
            ...originRules(declaration, part, standing),
            part.matches('commit', declaration.commit?.emits),
          ];
        else {
          const steps = declaration.plans.find((plan) => plan.version === version)?.steps ?? [];
          rules = [...originRules(declaration, part, standing), ...planRules(id, steps, saga)];
        }
      }
      const where = sagaInWords({ sagaId: saga.sagaId, ask: part.ask });
      for (const [rule, broken, message] of rules) {
        if (broken)
          violations.push({ rule, subject: knownAs, message: `${knownAs}, in ${where}, breaks ${message}` });
      }
    }
  }
  return { violations, endings };
}

function originRules({ flow }: Pick<Of<'origin'>, 'flow'>, part: Part, { isPastPivot }: Standing): Rules {
  const [begun = 0, ended] = [part.published(flow.starts), part.did('complete', 'cancel')];
  return [
    ['begun-twice', begun > 1, `G2: it began the saga ${begun} times.`],
    [
      'cancelled-after-pivot',
      isPastPivot && part.did('cancel') > 0,
      'G9: the pivot took effect, but the saga was cancelled.',
    ],
    ['never-ended', begun > 0 && ended === 0, 'G4: the saga never ended.'],
    ['ended-twice', ended > 1, `G4: the saga ended ${ended} times.`],
    ['committed-twice', part.did('commit') > 1, 'G2: it gave the go-ahead more than once.'],
    part.matches('complete', flow.completes),
    part.matches('cancel', flow.cancels),
  ];
}

function stepRules(
  id: string,
  step: Of<'step'>,
  part: Part,
  { ending, anyRefused, isPastPivot }: Standing,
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
    step.on.every(({ event, since = 0 }) => version < since || events.some(({ type }) => type === event));
  const noted = notes.some(
    (note) => `${note.participant}/${note.handler}` === id && note.type === 'empty-undo',
  );
  const blocked = !successes && !refusals && (noted || abandons > 0 || (triggered && !deferred));
  const kept = new Set(
    notes.flatMap((note) =>
      `${note.participant}/${note.handler}` === id && note.type === 'answer-kept' ? note.id : [],
    ),
  ).size;
  const unused = part.did('unused');
  const [completed, cancelled] = [ending === 'completed', ending === 'cancelled'];
  return [
    [
      'ran-twice',
      part.did('succeeded') + deferred > 1 || successes + refusals > 1 || part.did('record') > 1,
      'G2: it ran more than once.',
    ],
    ['confirmed-twice', confirms > 1, 'G2: it was confirmed more than once.'],
    [
      'reminded-twice',
      part.did('remind') > part.did('waiting') * (step.remindAfterMs?.length ?? 0),
      'G2: it gave more reminders than it declares for a wait.',
    ],
    [
      'answer-lost',
      unused > kept || kept > unused + Math.min(part.did('waiting'), successes + refusals),
      'G6: an answer that it kept was not either applied or reported as unused, once.',
    ],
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
    // A served step answers an undo that finds nothing to do, too.
    ...(step.serves && undos === 0 ? [] : [part.matches('undo', step.undo?.emits)]),
    [
      'undone-after-pivot',
      isPastPivot && (undos > 0 || reversed),
      'G9: the pivot took effect, but this step was undone.',
    ],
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

function reactionRules(id: string, { on, once, retired }: Of<'reaction'>, saga: SagaEvidence): Rules {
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
