import { createHash } from 'node:crypto';
import type pg from 'pg';
import type { MaybePromise, QueryResult, Transaction } from '../declare/handler.ts';
import { QuadrilleError } from '../errors.ts';
import { faultIn } from './errors.ts';
import { aborted, type Driver, timedOut } from './session.ts';

const SILENCE_GRACE_MS = 5000;
const MAX_PREPARED_STATEMENTS = 500;
const statementNames = new Map<string, string>();

interface Commands {
  sql: string;
  readonly answer: Promise<unknown>;
  readonly resolve: (answer: Promise<unknown>) => void;
}

/** A pooled `pg` client in pipeline mode, for the length of one transaction. */
export class Connection implements Driver<Transaction> {
  readonly #client: pg.PoolClient;
  readonly #prepare: boolean;
  readonly #onLend: (tx: Transaction) => void;
  readonly #watchdog: NodeJS.Timeout | undefined;
  statements = 0;
  #commands: Commands | undefined;
  #inFlight = 0;
  #destroyed = false;

  constructor(client: pg.PoolClient, prepare: boolean, timeoutMs: number, onLend: (tx: Transaction) => void) {
    this.#client = client;
    this.#prepare = prepare;
    this.#onLend = onLend;
    // A network that drops packets gives no error, only silence.
    if (timeoutMs) this.#watchdog = setTimeout(() => this.#destroy(), timeoutMs + SILENCE_GRACE_MS);
  }

  async execute(sql: string, parameters: unknown[]): Promise<readonly unknown[]> {
    return (await this.send(sql, parameters)).rows;
  }

  // Postgres answers each message apart, and waking for an answer costs more than most statements do.
  command(sql: string): Promise<unknown> {
    this.statements++;
    if (this.#commands) {
      this.#commands.sql += `; ${sql}`;
      return this.#commands.answer;
    }
    let resolve: Commands['resolve'] = () => {};
    const answer = new Promise((settle) => (resolve = settle));
    this.#commands = { sql, answer, resolve };
    process.nextTick(() => this.#sendCommands());
    return answer;
  }

  send(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
    this.#sendCommands();
    this.statements++;
    return this.#write(text, values);
  }

  #sendCommands(): void {
    const commands = this.#commands;
    this.#commands = undefined;
    commands?.resolve(this.#write(commands.sql, []));
  }

  #write(text: string, values: unknown[]): Promise<pg.QueryResult> {
    this.#watchdog?.refresh();
    this.#inFlight++;
    const { stream } = this.#client.connection;
    // Statements sent in one turn of the event loop share a packet.
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const name = this.#prepare && values.length > 0 ? nameOf(text) : undefined;
    return this.#client.query({ name, text, values }).finally(() => this.#inFlight--);
  }

  async lend<Result>(use: (tx: Transaction) => MaybePromise<Result>, timeoutMs: number): Promise<Result> {
    let open = true;
    let fault: unknown;
    let last: Promise<unknown> | undefined;
    const tx: Transaction = {
      query: <Row extends object>(sql: string, parameters?: unknown[]) => {
        if (!open) return Promise.reject(closed());
        const result: Promise<QueryResult<Row>> = this.send(sql, parameters);
        // A statement that fails after its handler has returned was not awaited. It must not go unseen.
        last = result.catch(
          (error: unknown) => void (fault ??= faultIn(error) ?? (open ? undefined : error)),
        );
        return result;
      },
    };
    this.#onLend(tx);
    const run = async (): Promise<Result> => {
      const result = await use(tx);
      open = false;
      await last;
      if (fault) throw fault;
      if (last && this.#client.getTransactionStatus() === 'I') throw aborted();
      return result;
    };
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Result>((resolve, reject) => {
        timer = setTimeout(() => {
          this.#destroy();
          reject(timedOut(timeoutMs));
        }, timeoutMs);
        run().then(resolve, reject);
      });
    } catch (error) {
      throw fault ?? error;
    } finally {
      open = false;
      clearTimeout(timer);
    }
  }

  /** Returns the client to its pool, or drops it unless it is known to be outside any transaction. */
  release(): void {
    clearTimeout(this.#watchdog);
    const reusable = !this.#destroyed && this.#inFlight === 0 && this.#client.getTransactionStatus() === 'I';
    this.#client.release(!reusable);
  }

  #destroy(): void {
    this.#destroyed = true;
    this.#client.connection.stream.destroy();
  }
}

function nameOf(sql: string): string | undefined {
  if (!statementNames.has(sql) && statementNames.size < MAX_PREPARED_STATEMENTS) {
    statementNames.set(sql, createHash('sha256').update(sql).digest('base64url').slice(0, 20));
  }
  return statementNames.get(sql);
}

function closed(): QuadrilleError {
  return new QuadrilleError(
    'TRANSACTION_CLOSED',
    'This "tx" was used after the function that was given it had returned. Await every query.',
  );
}
