export interface Purchase {
  readonly reference: string;
  readonly priceCents: number;
}

export interface Request {
  readonly idempotencyKey: string;
  readonly signal: AbortSignal;
}

/** Another company's API. Each method throws unless it has a definite answer. */
export interface Supplier<Wanted> {
  buy(request: Request, wanted: Wanted): Promise<Purchase | 'refused'>;
  /** What became of the request with this key, or undefined if it never arrived. */
  find(request: Request): Promise<Purchase | 'refused' | undefined>;
  cancel(request: Request, reference: string): Promise<void>;
}

export interface Suppliers {
  readonly airline: Supplier<string>;
  readonly hotels: Supplier<string>;
  readonly bank: Supplier<number>;
}

/** Stands in for a supplier, in memory. It refuses what `priceOf` has no price for. */
export class PretendSupplier<Wanted> implements Supplier<Wanted> {
  /** The references of what was bought and not cancelled. */
  readonly standing = new Set<string>();
  readonly #answers = new Map<string, Purchase | 'refused'>();
  readonly #priceOf: (wanted: Wanted) => number | undefined;

  constructor(priceOf: (wanted: Wanted) => number | undefined) {
    this.#priceOf = priceOf;
  }

  async buy({ idempotencyKey }: Request, wanted: Wanted): Promise<Purchase | 'refused'> {
    const earlier = this.#answers.get(idempotencyKey);
    if (earlier) return earlier;
    const priceCents = this.#priceOf(wanted);
    const reference = `ref-${this.#answers.size + 1}`;
    const answer = priceCents === undefined ? 'refused' : { reference, priceCents };
    this.#answers.set(idempotencyKey, answer);
    if (answer !== 'refused') this.standing.add(reference);
    return answer;
  }

  async find({ idempotencyKey }: Request): Promise<Purchase | 'refused' | undefined> {
    return this.#answers.get(idempotencyKey);
  }

  async cancel(_request: Request, reference: string): Promise<void> {
    this.standing.delete(reference);
  }
}

export function pretendSuppliers(): {
  airline: PretendSupplier<string>;
  hotels: PretendSupplier<string>;
  bank: PretendSupplier<number>;
} {
  return {
    airline: new PretendSupplier((city) => (city === 'Sydney' ? 150_000 : 20_000)),
    hotels: new PretendSupplier((city) => (city === 'Atlantis' ? undefined : 30_000)),
    bank: new PretendSupplier((cents) => (cents <= 100_000 ? cents : undefined)),
  };
}
