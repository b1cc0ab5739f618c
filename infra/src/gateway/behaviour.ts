import { createHash } from 'node:crypto';
import { z } from 'zod';

const MISBEHAVIOURS = ['decline', 'hang', 'lose-reply', 'charge-late'] as const;
export type Behaviour = (typeof MISBEHAVIOURS)[number] | 'approve';

/** Text such as `decline=0.1,hang=0.02`: the share of charges that get each behaviour. */
export const rates = z
  .string()
  .transform((text) =>
    Object.fromEntries(text.split(',').map((pair) => pair.split('=').map((word) => word.trim()))),
  )
  .pipe(z.partialRecord(z.enum(MISBEHAVIOURS), z.coerce.number().min(0).max(1)))
  .refine((shares) => Object.values(shares).reduce((a, b) => a + b, 0) <= 1, 'must add up to at most 1');

export const script = z.array(z.enum(['approve', ...MISBEHAVIOURS])).max(100);

/** Chooses what happens to each charge: by the customer's script, else their id, else by chance. */
export class Behaviours {
  readonly #scripts = new Map<string, Behaviour[]>();
  readonly #seed: string;
  readonly #rates: z.output<typeof rates>;
  #draws = 0;

  constructor(seed: string, shares: z.output<typeof rates> = {}) {
    this.#seed = seed;
    this.#rates = shares;
  }

  /** Sets what the customer's next charges get, one each. */
  script(customerId: string, behaviours: readonly Behaviour[]): void {
    this.#scripts.set(customerId, [...behaviours]);
  }

  next(customerId: string): Behaviour {
    const scripted = this.#scripts.get(customerId)?.shift();
    return scripted ?? MISBEHAVIOURS.find((name) => customerId.startsWith(`${name}-`)) ?? this.#draw();
  }

  #draw(): Behaviour {
    let roll =
      createHash('sha256')
        .update(`${this.#seed} ${this.#draws++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32;
    return MISBEHAVIOURS.find((name) => (roll -= this.#rates[name] ?? 0) < 0) ?? 'approve';
  }
}
