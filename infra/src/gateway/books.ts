import pg from 'pg';

export interface Charge {
  readonly idempotencyKey: string;
  readonly reference: string;
  readonly customerId: string;
  readonly amountCents: number;
  readonly status: 'charged' | 'declined';
}

export type Refund = Pick<Charge, 'idempotencyKey' | 'reference' | 'amountCents'>;

// Only the key deduplicates. A caller that charges or refunds twice under two keys shows up in the audit.
const TABLES = `
  create table if not exists charges (
    idempotency_key text primary key,
    reference text collate "C" not null,
    customer_id text not null,
    amount_cents bigint not null,
    status text not null,
    at timestamptz not null default now()
  );
  create index if not exists charges_by_reference on charges (reference);
  create table if not exists refunds (
    idempotency_key text primary key,
    reference text collate "C" not null,
    amount_cents bigint not null,
    at timestamptz not null default now()
  );
  create table if not exists captures (like refunds including all)`;

const ENTRY = 'idempotency_key as "idempotencyKey", reference, amount_cents::float8 as "amountCents"';
const CHARGE = `${ENTRY}, customer_id as "customerId", status`;

/** What the gateway has taken and given back, in a database of its own. */
export class Books {
  readonly #pool: pg.Pool;

  constructor(url: string) {
    this.#pool = new pg.Pool({ connectionString: url, max: 4, connectionTimeoutMillis: 10_000 });
    // An unheard error event ends the process. The statement in hand, or the next, reports the fault.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async open(): Promise<void> {
    await this.#pool.query(TABLES);
  }

  /** Returns the charge that holds the key: this one, or an earlier one. */
  async charge({
    idempotencyKey,
    reference,
    customerId,
    amountCents,
    status,
  }: Charge): Promise<Charge | undefined> {
    const { rows } = await this.#pool.query<Charge>(
      `insert into charges values ($1, $2, $3, $4, $5)
       on conflict (idempotency_key) do update set idempotency_key = $1 returning ${CHARGE}`,
      [idempotencyKey, reference, customerId, amountCents, status],
    );
    return rows[0];
  }

  async find(idempotencyKey: string): Promise<Charge[]> {
    const sql = `select ${CHARGE} from charges where idempotency_key = $1`;
    return (await this.#pool.query<Charge>(sql, [idempotencyKey])).rows;
  }

  async findCapture(idempotencyKey: string): Promise<Refund[]> {
    const sql = `select ${ENTRY} from captures where idempotency_key = $1`;
    return (await this.#pool.query<Refund>(sql, [idempotencyKey])).rows;
  }

  /** Returns the refund or capture that holds the key, or undefined if no such amount was charged. */
  async settle(
    book: 'refunds' | 'captures',
    { idempotencyKey, reference, amountCents }: Refund,
  ): Promise<Refund | undefined> {
    const { rows } = await this.#pool.query<Refund>(
      `insert into ${book} select $1, reference, amount_cents from charges
       where reference = $2 and amount_cents = $3 and status = 'charged' limit 1
       on conflict (idempotency_key) do update set idempotency_key = $1 returning ${ENTRY}`,
      [idempotencyKey, reference, amountCents],
    );
    return rows[0];
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}
