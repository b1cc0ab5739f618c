import type { ServerName } from '@quadrille/testing';
import { deckOf, Dice } from './dice.ts';
import { INSTANCES, SESSION_TIMEOUT_MS } from './settings.ts';
import { STATEMENTS } from './slow-statements.ts';

interface Traits {
  /** Its share of the faults, once every kind has had a turn. */
  readonly weight: number;
  /** The shortest and longest time from the harm to the start of its repair. */
  readonly holdMs: readonly [number, number];
  /** For about how many turns it keeps what it takes. */
  readonly turns: number;
  readonly takes: readonly (ServerName | 'instance' | 'service')[];
}

const PAST_SESSION = [SESSION_TIMEOUT_MS + 1000, SESSION_TIMEOUT_MS + 3000] as const;
/** Past a lock timeout; past a call's lease and the handler timeout; and past the lease of a claim. */
const LAGS_MS = [2200, 3500, 16_000];

const KINDS = {
  kill: { weight: 7, holdMs: [0, 1500], turns: 2, takes: ['instance'] },
  freeze: { weight: 4, holdMs: PAST_SESSION, turns: 2, takes: ['instance'] },
  'cut-postgres': { weight: 4, holdMs: [300, 2500], turns: 1, takes: ['instance'] },
  'cut-kafka': { weight: 3, holdMs: [500, SESSION_TIMEOUT_MS + 2000], turns: 2, takes: ['instance'] },
  delay: { weight: 4, holdMs: [1500, 3000], turns: 1, takes: ['instance'] },
  'read-only': { weight: 1, holdMs: [1500, 4000], turns: 2, takes: ['postgres'] },
  rewind: { weight: 2, holdMs: [0, 0], turns: 2, takes: ['service', 'kafka'] },
  'kill-postgres': { weight: 2, holdMs: [0, 1000], turns: 2, takes: ['postgres'] },
  'restart-postgres': { weight: 1, holdMs: [0, 1000], turns: 1, takes: ['postgres'] },
  'kill-kafka': { weight: 1, holdMs: [0, 0], turns: 5, takes: ['kafka'] },
  'restart-kafka': { weight: 1, holdMs: [0, 0], turns: 4, takes: ['kafka'] },
  // Only a process that has just started needs the registry, so these restart an instance too.
  'kill-registry': { weight: 1, holdMs: [1000, 2000], turns: 3, takes: ['registry', 'instance'] },
  'restart-registry': { weight: 0, holdMs: [1000, 2000], turns: 3, takes: ['registry', 'instance'] },
} as const satisfies Record<string, Traits>;

export type FaultKind = keyof typeof KINDS;
export const FAULT_KINDS = Object.keys(KINDS) as FaultKind[];

export interface Fault {
  readonly kind: FaultKind;
  readonly service: string;
  readonly instance: number;
  /** Counts the faults of Kafka's servers, so that several brokers take turns. */
  readonly broker: number;
  /** From the start of the burst of orders that it lands in. */
  readonly delayMs: number;
  readonly holdMs: number;
  /** For a cut: requests still reach the server, so a commit or a send succeeds and nobody is told. */
  readonly losesReplies: boolean;
  /** For a rewind: how much of each partition is read again. */
  readonly percent: number;
  /** For a delay: which statements are held back, and for how long each. */
  readonly statements: keyof typeof STATEMENTS;
  readonly lagMs: number;
}

/** What a fault needs to itself. Faults that need different things overlap. */
export function claimsOf({ kind, service, instance }: Fault): string[] {
  return KINDS[kind].takes.flatMap((what) => {
    if (what === 'service') return Array.from({ length: INSTANCES }, (_, each) => `${service} ${each + 1}`);
    return what === 'instance' ? `${service} ${instance + 1}` : what;
  });
}

/** Every kind comes once before any comes twice. */
function kindsFor(dice: Dice, count: number): FaultKind[] {
  const kinds = dice.shuffle(FAULT_KINDS);
  while (kinds.length < count) kinds.push(...dice.shuffle(deckOf(KINDS)));
  return dice.shuffle(kinds.slice(0, count));
}

/** The faults of a seed, in an order that seldom makes one wait for the repair of another. */
export function planFaults(seed: number, count: number, services: readonly string[]): Fault[] {
  const dice = new Dice(seed, 'faults');
  let brokersLost = 0;
  const left = kindsFor(dice, count).map((kind): Fault => {
    const [shortest, longest] = KINDS[kind].holdMs;
    return {
      kind,
      service: dice.pick(services),
      instance: dice.between(0, INSTANCES - 1),
      broker: kind === 'kill-kafka' || kind === 'restart-kafka' ? brokersLost++ : 0,
      delayMs: dice.between(20, 150),
      holdMs: dice.between(shortest, longest),
      losesReplies: dice.chance(60),
      percent: dice.pick([10, 50, 100]),
      statements: dice.pick(Object.keys(STATEMENTS) as Fault['statements'][]),
      lagMs: dice.pick(LAGS_MS),
    };
  });

  const plan: Fault[] = [];
  const freeAt = new Map<string, number>();
  const needsKafka = (fault: Fault): boolean => claimsOf(fault).includes('kafka');
  for (let turn = 0; left.length > 0; turn++) {
    const free = left.filter((fault) => claimsOf(fault).every((claim) => (freeAt.get(claim) ?? 0) <= turn));
    // Kafka takes longest to come back, so its faults must not all be left to the end.
    const kafkaTurns = left.filter(needsKafka).reduce((sum, { kind }) => sum + KINDS[kind].turns, 0);
    const next = (2 * kafkaTurns >= left.length && free.find(needsKafka)) || free[0];
    if (!next) continue;
    plan.push(...left.splice(left.indexOf(next), 1));
    for (const claim of claimsOf(next)) freeAt.set(claim, turn + KINDS[next.kind].turns);
  }
  return plan;
}
