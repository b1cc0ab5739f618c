import type { HandlerModel } from './model.ts';

/** An event of a command that something else uses too. */
export interface Clash {
  readonly event: string;
  /** The command's flow. */
  readonly flow: string;
  /** Something that is in no flow publishes it. */
  readonly isForged: boolean;
  readonly message: string;
  readonly remedy: string;
}

/** One use of an event, in the sagas of the flow versions from `since` and before `until`. */
interface Claim {
  readonly event: string;
  readonly flow?: string;
  /** Set where the event is a part of a command. */
  readonly part?: (typeof PARTS)[number];
  readonly since?: number;
  readonly until?: number;
  readonly words: string;
}

interface Claimant {
  readonly name: string;
  readonly models: readonly HandlerModel[];
  readonly publishes: readonly string[];
}

const PARTS = ['"asks"', '"succeeds"', '"refuses"', 'request to take back', 'answer to taking back'] as const;

/**
 * A served step acts on every record of its command's events that names its flow, and a choreographed handler on
 * every record of its own. So each event of a command may have no other use. Two flows may ask the same command.
 */
export function clashesAmong(participants: readonly Claimant[]): Clash[] {
  const byEvent = new Map<string, Claim[]>();
  for (const { name, models, publishes } of participants) {
    const published = publishes.map((event): Claim => ({ event, words: `published by ${name}` }));
    for (const claim of [...models.flatMap((model) => claimsOf(name, model)), ...published])
      byEvent.set(claim.event, [...(byEvent.get(claim.event) ?? []), claim]);
  }
  return [...byEvent.values()].flatMap((claims) => {
    for (const own of claims.filter(({ part }) => part)) {
      const other = claims.find((each) => conflicts(own, each));
      if (other) return clashOf(own, other);
    }
    return [];
  });
}

function claimsOf(participant: string, model: HandlerModel): Claim[] {
  const { name, knownAs = name, flow, serves, orchestration, since, until, emits } = model;
  const id = `${participant}/${knownAs}`;
  if (!flow) return emits.map((event) => ({ event, words: `published by ${id}` }));

  const partsOf = (
    command: string,
    events: readonly (string | undefined)[],
    versions: Pick<Claim, 'since' | 'until'>,
  ): Claim[] =>
    PARTS.flatMap((part, index) => {
      const [event, words] = [events[index], `the ${part} of the command "${command}"`];
      return event === undefined ? [] : { event, flow: flow.name, part, ...versions, words };
    });
  const boundaries = [flow.starts, flow.completes, flow.cancels].map((event): Claim => {
    return { event, flow: flow.name, words: `the start or an ending of the flow "${flow.name}"` };
  });
  if (orchestration) {
    const asked = orchestration.plans.flatMap(({ version, asks }) =>
      [...asks.values()].flatMap(({ command, recall }) =>
        partsOf(
          command.name,
          [command.asks, command.succeeds, command.refuses, recall?.asks, recall?.answers],
          { since: version, until: version + 1 },
        ),
      ),
    );
    return [...boundaries, ...asked];
  }
  if (serves) {
    const [success, refusal, undone] = (['success', 'refusal', 'undo'] as const).map(
      (role) => model.outputs.find((output) => output.role === role)?.event,
    );
    const events = [model.triggers[0]?.event, success, refusal, model.unwinders[0], undone];
    return [...boundaries, ...partsOf(serves, events, { since, until })];
  }
  const words = `used by ${id} in the choreography of "${flow.name}"`;
  return [
    ...boundaries,
    ...[...model.consumes, ...emits].map((event) => ({ event, flow: flow.name, since, until, words })),
  ];
}

function conflicts(own: Claim, other: Claim): boolean {
  if (own.flow !== other.flow) return !other.part;
  const overlaps =
    Math.max(own.since ?? 1, other.since ?? 1) < Math.min(own.until ?? Infinity, other.until ?? Infinity);
  // A command may answer with the events of the step that it took over from, since no served step hears those.
  return overlaps && (other.part ? other.words !== own.words : own.part === '"asks"');
}

function clashOf({ event, flow = '', words }: Claim, other: Claim): Clash {
  const isForged = other.flow === undefined;
  const [harm, remedy] = isForged
    ? [
        'Such a record names no ask, and becomes a dead letter',
        'Publish another event. To answer a step that waits, use resolve().',
      ]
    : other.part
      ? ['A step could act on a record that is meant for another', 'Give each command events of its own.']
      : [
          "Each would take the other's records for its own",
          'Give the command events of its own. To act on one of them from outside its plan, use a reaction.',
        ];
  return {
    event,
    flow,
    isForged,
    message: `${event} is ${words}, and is also ${other.words}. ${harm}.`,
    remedy,
  };
}
