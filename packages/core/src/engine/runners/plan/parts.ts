import { deleteParts, type Part, readParts, type Wanted, writeParts } from '../../../store/parts.ts';
import type { Stored } from '../../../store/schemas.ts';
import type { Frame } from '../../../kinds/plan/state.ts';
import type { Key } from '../../../store/states.ts';
import type { Unit } from '../../unit/unit.ts';

/** Each part is named by its kind and by the ask, branch or `each` that it is of. */
interface Kinds {
  /** The start's data, or an answer's. */
  data: Stored | 'unreadable';
  item: string;
  count: number;
  frame: Frame;
  /** When an ask times out. Null once it is answered. */
  due: number | null;
}

export type PartName<Kind extends keyof Kinds = keyof Kinds> = `${Kind} ${string}`;

/** After this many rounds, reading all that a saga has is cheaper than guessing on. */
const MAX_ROUNDS = 4;

class NotRead extends Error {}

interface Reading {
  /** Undefined if it is of every part. */
  readonly names: readonly string[] | undefined;
  readonly found: readonly Part[];
}

/** By job. A reading holds only in the unit that made it, since a job may be tried again in another. */
const READ_AHEAD = new WeakMap<Key, { unit: unknown; reading: Reading }>();

/** What one saga's plan has stored apart from its row. Only the parts that a move uses are read. */
export class Parts<Tx> {
  readonly #unit: Unit<Tx>;
  readonly #key: Key;
  readonly #read = new Map<string, unknown>();
  readonly #changed = new Map<string, unknown>();
  readonly #wanted = new Set<string>();
  #hasAll = false;
  #wantsAll = false;

  /** Reads for a whole group, so that its moves need no round trip each. */
  static async readAhead<Tx>(unit: Unit<Tx>, wanted: readonly Wanted[]): Promise<void> {
    for (const [index, reading] of (await read(unit, wanted)).entries())
      READ_AHEAD.set(wanted[index]?.key as Key, { unit, reading });
  }

  constructor(unit: Unit<Tx>, key: Key) {
    this.#unit = unit;
    this.#key = key;
    const ahead = READ_AHEAD.get(key);
    if (ahead?.unit === unit) this.#take(ahead.reading);
  }

  /**
   * Runs `compute`, which may use any part and cannot wait. Where it asks for one that has not been
   * read, that is read, and it runs again. `likely` are read first.
   */
  async using<Result>(likely: readonly PartName[], compute: () => Result): Promise<Result> {
    for (const name of likely) if (!this.#has(name)) this.#wanted.add(name);
    for (let round = 1; ; round++) {
      if (this.#isWanting) await this.#load(this.#wantsAll || round > MAX_ROUNDS);
      try {
        const result = compute();
        // Users' code may have caught the error, so the result counts only if nothing was missed.
        if (!this.#isWanting) return result;
      } catch (error) {
        if (!this.#isWanting) throw error;
      }
    }
  }

  get<Kind extends keyof Kinds>(kind: Kind, of: string): Kinds[Kind] | undefined {
    const name = `${kind} ${of}`;
    if (this.#has(name))
      return (this.#changed.has(name) ? this.#changed : this.#read).get(name) as Kinds[Kind];
    this.#wanted.add(name);
    throw new NotRead();
  }

  /** Throws if something was missed, so that a result which may rest on that is not kept. */
  requireNoneMissed(): void {
    if (this.#isWanting) throw new NotRead();
  }

  requireAll(): void {
    this.#wantsAll = !this.#hasAll;
    this.requireNoneMissed();
  }

  all<Kind extends keyof Kinds>(kind: Kind): [of: string, value: Kinds[Kind]][] {
    this.requireAll();
    return [...new Map([...this.#read, ...this.#changed])].flatMap(([name, value]) =>
      name.startsWith(`${kind} `) ? [[name.slice(kind.length + 1), value as Kinds[Kind]]] : [],
    );
  }

  set<Kind extends keyof Kinds>(kind: Kind, of: string, value: Kinds[Kind]): void {
    this.#changed.set(`${kind} ${of}`, value);
  }

  save(): void {
    if (this.#changed.size > 0) this.#unit.gather(writeParts, { key: this.#key, parts: this.#changed });
  }

  clear(): void {
    this.#unit.gather(deleteParts, this.#key);
  }

  get #isWanting(): boolean {
    return this.#wantsAll || this.#wanted.size > 0;
  }

  #has(name: string): boolean {
    return this.#hasAll || this.#changed.has(name) || this.#read.has(name);
  }

  async #load(all: boolean): Promise<void> {
    const wanted = { key: this.#key, names: all ? undefined : [...this.#wanted] };
    for (const reading of await read(this.#unit, [wanted])) this.#take(reading);
    this.#wanted.clear();
    this.#wantsAll = false;
  }

  #take({ names, found }: Reading): void {
    for (const name of names ?? []) this.#read.set(name, undefined);
    for (const [name, value] of found) this.#read.set(name, value);
    this.#hasAll ||= !names;
  }
}

async function read<Tx>({ session, setup }: Unit<Tx>, wanted: readonly Wanted[]): Promise<Reading[]> {
  const all = await readParts(session, setup.definition.name, wanted);
  const writers = all.flat().flatMap(([, value]) => (Array.isArray(value) ? String(value[0]) : []));
  await setup.schemas.load(session, writers);
  return all.map((found, index) => ({ names: wanted[index]?.names, found }));
}
