import type pg from 'pg';
import { NeedsOwnTransaction } from '../errors.ts';
import type { Lender } from '../loan.ts';
import { copyOf } from '../parameters.ts';
import type { Habit } from './habit.ts';

interface Held {
  readonly sql: string;
  readonly parameters: unknown[] | undefined;
  readonly answer: (result: Promise<pg.QueryResult>) => void;
}

/** Stands between one handler and the transaction, and holds back its statements and their answers until its turn. */
export class Seat implements Lender {
  /** Why the handlers behind it saw a transaction that they should not have. */
  fault: Error | undefined;
  readonly #habit: Habit;
  readonly #held: Held[] = [];
  #lender: Lender;
  #statements = 0;
  #isOpen = false;
  #isFollowed = false;
  #sentAhead: Promise<pg.QueryResult> | undefined;

  constructor(lender: Lender, habit: Habit) {
    this.#lender = lender;
    this.#habit = habit;
  }

  /** Whether it holds just one statement. One with no parameters may be several. */
  get canGoAhead(): boolean {
    const [first, second] = this.#held;
    return !second && Array.isArray(first?.parameters) && first.parameters.length > 0;
  }

  send(sql: string, parameters?: unknown[]): Promise<pg.QueryResult> {
    if (++this.#statements > 1) this.#habit.sentSecondStatement();
    // It is still sent, since the handler has done nothing wrong. Its group is rolled back when it returns.
    if (this.#isFollowed) this.fault ??= new NeedsOwnTransaction('it sent more statements than it used to');
    if (this.#isOpen) return this.#lender.send(sql, parameters);
    const copy = Array.isArray(parameters) ? copyOf(parameters) : parameters;
    return new Promise((answer) => this.#held.push({ sql, parameters: copy, answer }));
  }

  spoil(fault: unknown): void {
    this.#lender.spoil(fault);
  }

  /** Another handler's statement will be sent straight after this one's, so it must send no more. */
  follow(): void {
    this.#isFollowed = true;
  }

  /** Sends its first statement. Only the answer to the last sending is ever given. */
  goAhead(send: (sql: string, parameters: unknown[]) => Promise<pg.QueryResult>): void {
    const [first] = this.#held;
    this.#sentAhead = first?.parameters && this.canGoAhead ? send(first.sql, first.parameters) : undefined;
    this.#sentAhead?.catch(() => {});
  }

  /** Its turn has come. Resolves to false if the statement that went ahead failed. */
  open(): Promise<boolean> | true {
    this.#isOpen = true;
    const sentAhead = this.#sentAhead;
    if (sentAhead) this.#held.shift()?.answer(sentAhead);
    for (const { sql, parameters, answer } of this.#held.splice(0))
      answer(this.#lender.send(sql, parameters));
    return (
      sentAhead?.then(
        () => true,
        () => false,
      ) ?? true
    );
  }

  /** Its turn will never come here, so what it holds goes to another transaction. */
  moveTo(lender: Lender): void {
    this.#lender = lender;
    this.#sentAhead = undefined;
    void this.open();
  }
}
