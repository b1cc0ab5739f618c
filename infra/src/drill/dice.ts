import { createHash } from 'node:crypto';

/** Chance that a seed repeats. Each `stream` has draws of its own, so adding to one leaves the others as they were. */
export class Dice {
  readonly #name: string;
  #draws = 0;

  constructor(seed: number, stream: string) {
    this.#name = `${stream} ${seed}`;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    const roll = createHash('sha256')
      .update(`${this.#name} ${this.#draws++}`)
      .digest()
      .readUInt32BE();
    return least + (roll % (most - least + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}

/** Each name as many times as its weight says. */
export function deckOf<Name extends string>(table: Readonly<Record<Name, { weight: number }>>): Name[] {
  return (Object.keys(table) as Name[]).flatMap((name) => Array<Name>(table[name].weight).fill(name));
}
