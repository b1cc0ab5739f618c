import { callsFor, type Limits } from './database.ts';
import type { Queryable } from './session.ts';

// A pooler may have set these as it connected, and RESET alone would lose them.
const OPENING_SETTINGS = `
  select name, format('pg_catalog.set_config(%L, %L, false)', name, current_setting(name)) as call from (
    select name from pg_settings where source = 'session' and name not like 'transaction%'
    union all select 'role' where current_setting('role') <> 'none'
  ) as settings`;

// RESET ALL leaves these two alone. A null resets a setting.
const ROLE = ['session_authorization', 'role'].map((name) => `pg_catalog.set_config('${name}', null, false)`);

export const DROP_SESSION_OBJECTS: readonly string[] = ['close all', 'discard temp'];

/** SQL that puts a connection back as it was when it opened. It runs after every handler, so it is few statements. */
export class Resets {
  readonly role: string;
  readonly #settings: string;
  readonly #withLimits = new Map<string, readonly string[]>();

  static async read(database: Queryable): Promise<Resets> {
    const opening = await database.query<{ name: string; call: string }>(OPENING_SETTINGS);
    const again = (isRole: boolean): string[] =>
      opening.filter(({ name }) => (name === 'role') === isRole).map(({ call }) => call);
    return new Resets([...ROLE, ...again(true)], again(false));
  }

  private constructor(role: readonly string[], others: readonly string[]) {
    this.role = `select ${role.join(', ')}`;
    this.#settings = [this.role, ...others].join(', ');
  }

  get all(): readonly string[] {
    return ['reset all', this.#settings];
  }

  /** For a transaction that goes on, whose limits the reset would take away. */
  allKeeping(limits: Limits): readonly string[] {
    const key = `${limits.timeoutMs} ${limits.lockTimeoutMs}`;
    let statements = this.#withLimits.get(key);
    if (!statements) {
      statements = ['reset all', [this.#settings, ...callsFor(limits)].join(', ')];
      this.#withLimits.set(key, statements);
    }
    return statements;
  }
}
