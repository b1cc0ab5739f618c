import type pg from 'pg';
import type { MaybePromise, Transaction } from '../../declare/handler.ts';
import type { Limits } from '../database.ts';
import { aborted } from '../errors.ts';
import type { Lender, Loan } from '../loan.ts';
import type { ConvoyPlan, Rider, Session } from '../session.ts';
import { Seat } from './seat.ts';
import type { Stranded } from './stranded.ts';

/** What a convoy needs of its connection. */
export interface Road extends Lender {
  /** Statements that are given together share a round trip, and none runs after one that fails. */
  enqueue(sql: string, parameters: unknown[]): Promise<pg.QueryResult>;
  command(sql: string): Promise<unknown>;
  loanThrough(lender: Lender): Loan;
  /** What takes one handler's settings away from the next. */
  readonly resets: readonly string[];
}

interface Place {
  readonly rider: Rider<Transaction>;
  readonly seat: Seat;
  readonly loan: Loan;
  readonly savepoint: string | undefined;
  readonly outcome: MaybePromise<unknown>;
}

/**
 * Runs handlers that each send one statement, and sends those statements in one round trip.
 *
 * Postgres gets what it would if they ran one after another. A handler is given its answer only once
 * all before it have returned, so the answer that it sees is never one that a refusal takes back.
 */
export class Convoy {
  readonly #road: Road;
  readonly #session: Session<Transaction>;
  readonly #plan: ConvoyPlan<Transaction>;
  readonly #places: Place[] = [];
  #turn = 0;
  /** A handler that overran may return afterwards. */
  #hasEnded = false;

  constructor(road: Road, session: Session<Transaction>, plan: ConvoyPlan<Transaction>) {
    this.#road = road;
    this.#session = session;
    this.#plan = plan;
  }

  /** The results of the first few riders. The rest have not been started. */
  async run(): Promise<unknown[]> {
    const { habit, onTurn } = this.#plan;
    const results: unknown[] = [];
    this.#board();
    this.#sendFrom(0);
    for (const [turn, place] of this.#places.entries()) {
      onTurn((this.#turn = turn));
      const hasRun = place.seat.open();
      const result = await this.#resultOf(place);
      if (this.#hasEnded) break;
      results.push(result);
      if (place.rider.refused?.(result)) {
        habit.wasCutShort();
        this.#session.queue(`rollback to ${place.savepoint}`);
        this.#sendFrom(turn + 1);
      } else if (place !== this.#places.at(-1) && !(await hasRun)) throw aborted();
    }
    habit.arrived();
    return results;
  }

  get isUsed(): boolean {
    return this.#places.some(({ loan }) => loan.isUsed);
  }

  /** Ends the turn in hand, and gives up the handlers whose turn has not come. */
  end(limits: Limits): Stranded[] {
    this.#hasEnded = true;
    this.#places[this.#turn]?.loan.end();
    const stranded = this.#places.splice(this.#turn + 1);
    if (stranded.length > 0) this.#plan.habit.wasCutShort();
    return stranded.map(({ seat, loan, outcome }) => ({
      limits,
      async finishOn(lender) {
        seat.moveTo(lender);
        await Promise.allSettled([outcome]);
      },
      end: () => loan.end(),
    }));
  }

  /** Starts each handler, for as long as the one before has sent its statement at once. */
  #board(): void {
    for (const rider of this.#plan.riders) {
      const previous = this.#places.at(-1)?.seat;
      if (previous && !previous.canGoAhead) return;
      previous?.follow();
      const seat = new Seat(this.#road, this.#plan.habit);
      const loan = this.#road.loanThrough(seat);
      const outcome = loan.run(rider.use);
      outcome.catch(() => {});
      this.#places.push({
        rider,
        seat,
        loan,
        outcome,
        savepoint: rider.refused && this.#session.nameSavepoint(),
      });
    }
  }

  #sendFrom(first: number): void {
    const road = this.#road;
    for (const [turn, { seat, savepoint }] of this.#places.entries()) {
      if (turn < first) continue;
      const before = [...(turn > 0 ? road.resets : []), ...(savepoint ? [savepoint] : [])];
      // If one of these fails, so does all that follows it, and the commit.
      for (const sql of before) road.command(sql).catch(() => {});
      seat.goAhead((sql, parameters) => road.enqueue(sql, parameters));
    }
  }

  async #resultOf({ seat, loan, outcome }: Place): Promise<unknown> {
    try {
      const result = await outcome;
      if (seat.fault) throw seat.fault;
      return result;
    } catch (error) {
      throw seat.fault ?? loan.fault ?? error;
    } finally {
      loan.end();
    }
  }
}
