import { createHash } from 'node:crypto';

/** Numbers from 0 up to 1, the same for the same seed and purpose. */
export function seeded(seed: number, purpose: string): () => number {
  let count = 0;
  return () => createHash('sha256').update(`${seed} ${purpose} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Time, chance and ids for engines under test: nothing in them depends on when or where the test runs. */
export class Virtual {
  now: number = Date.UTC(2030, 0, 1);
  readonly random: () => number;
  #ids = 0;

  constructor(seed: number) {
    this.random = seeded(seed, 'engine');
  }

  newId(): string {
    return `00000000-0000-4000-8000-${String(++this.#ids).padStart(12, '0')}`;
  }
}
