import type { Finding } from '../finding.ts';
import { emittersOf, type Flow, type Member, type System, triggersOf } from '../system.ts';

const ADD_PARTICIPANT = 'add its participant to the check (one in another language, as a declarations file)';

/** The mistakes that show in who emits and who awaits each event, without running a saga. */
export function wiringMistakes(system: System): Finding[] {
  return [
    ...system.flows.flatMap((flow) => [
      ...originMistakes(flow),
      ...mismatches(flow),
      ...forgeries(system, flow),
    ]),
    ...neverEmitted(system),
    ...sharedEvents(system),
    ...system.clashes().map(({ event, flow, isForged, message, remedy }): Finding => {
      const rule = isForged ? 'forged-event' : 'shared-event';
      return { severity: 'error', rule, flow, subject: event, message, remedy };
    }),
  ];
}

export function boundariesOf({ starts, completes, cancels }: Member['flow']): string[] {
  return [starts, completes, cancels];
}

function* originMistakes({ name, origins }: Flow): Generator<Finding> {
  const about = { severity: 'error', flow: name, subject: name } as const;
  if (origins.length === 0) {
    yield {
      ...about,
      rule: 'no-origin',
      message: `Flow "${name}" has no origin, so nothing begins or ends its sagas.`,
      remedy: `Declare one with origin(), or ${ADD_PARTICIPANT}.`,
    };
  } else if (origins.length > 1) {
    yield {
      ...about,
      rule: 'two-origins',
      message: `Flow "${name}" has more than one origin (${origins.map(({ id }) => id).join(', ')}). Each would cancel the sagas that another begins.`,
      remedy: 'Keep one.',
    };
  }
}

function* mismatches(flow: Flow): Generator<Finding> {
  const expected = boundariesOf(flow).join(', ');
  for (const step of flow.steps) {
    const actual = boundariesOf(step.flow).join(', ');
    if (actual === expected) continue;
    yield {
      severity: 'error',
      rule: 'flow-mismatch',
      flow: flow.name,
      subject: step.id,
      message: `${step.id} takes flow "${flow.name}" to start and end with ${actual}; others, with ${expected}.`,
      remedy: 'Have every participant import the flow from one place.',
    };
  }
}

function* forgeries(system: System, flow: Flow): Generator<Finding> {
  const origins = new Set(system.flows.flatMap((any) => any.origins.map(({ id }) => id)));
  const goAheads = flow.origins.flatMap(({ commit }) => commit?.emits ?? []);
  for (const event of [...boundariesOf(flow), ...goAheads]) {
    const forgers = emittersOf(system, event).filter((id) => !origins.has(id));
    if (forgers.length === 0) continue;
    yield {
      severity: 'error',
      rule: 'forged-event',
      flow: flow.name,
      subject: event,
      message: `${event} is emitted by ${forgers.join(', ')}, but only the origin may ${goAheads.includes(event) ? 'commit' : 'start or end'} a saga of "${flow.name}".`,
      remedy: 'Emit another event, and have the origin act on that.',
    };
  }
}

function* neverEmitted(system: System): Generator<Finding> {
  // A flow with no origin is reported as that.
  const boundaries = new Set(system.flows.flatMap(boundariesOf));
  // A plan's commands are matched with the steps that serve them, which says more.
  for (const handler of system.handlers.filter(
    (each) => !each.retired && !each.orchestration && !each.serves,
  )) {
    const { outside = [] } = system.participants.find(({ name }) => name === handler.participant) ?? {};
    const { on = [], refusal = [] } = handler.commit ?? {};
    const awaited = [triggersOf(handler), handler.unwinders, on.map(({ event }) => event), refusal];
    for (const event of new Set(awaited.flat())) {
      if (boundaries.has(event) || outside.includes(event) || emittersOf(system, event).length > 0) continue;
      yield {
        // A reaction may well listen to a system that Quadrille knows nothing of.
        ...(handler.flow ? { severity: 'error', flow: handler.flow.name } : { severity: 'warning' }),
        rule: 'never-emitted',
        subject: event,
        message: `${handler.id} waits for ${event}, which nothing emits.`,
        remedy: `Mend the name; or list the event in "publishes" where it is published; or ${ADD_PARTICIPANT}.`,
      };
    }
  }
}

function* sharedEvents({ flows }: System): Generator<Finding> {
  const owners = new Map<string, string>();
  for (const { name, origins, steps } of flows) {
    // Commands and their answers name their flow, so two flows may use the same. `clashes` covers those.
    const events = [...origins, ...steps].flatMap(({ flow, consumes, emits, orchestration, serves }) =>
      orchestration || serves ? boundariesOf(flow) : [...consumes, ...emits],
    );
    for (const event of new Set(events)) {
      const owner = owners.get(event) ?? name;
      owners.set(event, owner);
      if (owner === name) continue;
      yield {
        severity: 'error',
        rule: 'shared-event',
        flow: name,
        subject: event,
        message: `${event} is claimed by two flows, "${owner}" and "${name}", so each would take the other's sagas for its own.`,
        remedy: 'Give each flow its own event. To act on the event of another flow, use a reaction.',
      };
    }
  }
}
