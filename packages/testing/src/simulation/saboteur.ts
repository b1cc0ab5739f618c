import { Unavailable } from '@quadrille/core';
import type { Database } from '../scratch/scratch-database.ts';
import type { Instance } from './instance.ts';
import type { Fault } from './moves.ts';

/** Marks the errors that the simulation made, so that those of users' own code stand out. */
export const INJECTED = 'Injected by the simulation';

/** Holds the fault of the move in hand, until the code that it is meant for is reached. */
export class Saboteur {
  /** The fault, once it has struck. */
  struck: Fault | undefined;
  /** The instance whose process it ended. */
  crashed: Instance | undefined;
  #armed: Fault | undefined;
  #commits = 0;

  arm(fault: Fault | undefined): void {
    this.#armed = fault;
    this.#commits = 0;
    this.struck = this.crashed = undefined;
  }

  strikes(fault: Fault): boolean {
    if (this.#armed !== fault) return false;
    this.#armed = undefined;
    this.struck = fault;
    return true;
  }

  maybeFail(): void {
    if (this.strikes('error')) throw new Error(INJECTED);
    if (this.strikes('outage')) throw new Unavailable(INJECTED);
  }

  maybeCrash(instance: Instance, fault: Fault): void {
    if (!this.strikes(fault)) return;
    this.crashed = instance;
    instance.driven.kill();
    // It rolls back what is open, and tells an outside caller. The dead process never sees it.
    throw new Unavailable(INJECTED);
  }

  /** The same database, except that the instance may die on either side of a commit. */
  around(instance: Instance, database: Database): Database {
    return {
      isOpaque: database.isOpaque,
      query: (sql, parameters) => database.query(sql, parameters),
      join: (tx) => database.join(tx),
      close: () => database.close(),
      transaction: async (work, limits) => {
        const what = this.#commits === 0 ? 'commit' : 'answer';
        const result = await database.transaction(async (session) => {
          const uncommitted = await work(session);
          await session.drain();
          this.maybeCrash(instance, `crash-before-${what}`);
          return uncommitted;
        }, limits);
        this.#commits++;
        this.maybeCrash(instance, `crash-after-${what}`);
        return result;
      },
    };
  }
}
