import { randomBytes } from 'node:crypto';
import type { DatabaseAdapter } from '@quadrille/core';
import { migrateDatabase } from '@quadrille/core/internal/database';
import { openDatabase, ScratchTables } from '@quadrille/core/internal/driver';
import type { Definition } from '@quadrille/core/internal/flows';
import type { PostgresServer } from '../stack/postgres.ts';
import { snapshot, type Table, usersTables } from './tables.ts';

export type Database = ReturnType<typeof openDatabase<unknown>>;

type ClosableAdapter<Tx> = DatabaseAdapter<Tx> & { close?(): unknown };
export type Connect<Tx> = (url: string) => ClosableAdapter<Tx> | Promise<ClosableAdapter<Tx>>;

const SETTINGS = [
  // Only the participants crash here, never Postgres.
  'synchronous_commit=off',
  // Planning is most of what a small statement costs, and one plan for all values gives one order of rows.
  'plan_cache_mode=force_generic_plan',
];

const FIXTURES = `
  create schema quadrille_test;
  create table quadrille_test.clock as select now() as at;
  create table quadrille_test.evidence (
    position bigint generated always as identity,
    handler text, saga_id text, ask text, deed text, event_id text, tick integer
  )`;

/** A migrated database that goes by a virtual clock, and that can be put back as the migrations left it. */
export class ScratchDatabase {
  readonly #server: PostgresServer;
  readonly #name = `quadrille_test_${randomBytes(8).toString('hex')}`;
  /** For the test's own statements. */
  readonly own: Database;
  #adapter: ClosableAdapter<unknown> | undefined;
  #handlers: Database;
  #tables: readonly Table[] = [];
  #restore = '';
  #time: number | undefined;

  static async create(
    server: PostgresServer,
    definition: Definition,
    connect?: Connect<unknown>,
  ): Promise<ScratchDatabase> {
    const scratch = new ScratchDatabase(server);
    try {
      await scratch.#build(definition, connect);
    } catch (error) {
      await scratch.drop().catch(() => {});
      throw error;
    }
    return scratch;
  }

  private constructor(server: PostgresServer) {
    this.#server = server;
    this.own = this.#handlers = openDatabase({
      url: server.urlOf(this.#name),
      poolSize: 4,
      preparedStatements: true,
      allowExitOnIdle: true,
    });
  }

  /** The way in that gives handlers their kind of `tx`. */
  get handlers(): Database {
    return this.#handlers;
  }

  get tables(): readonly Table[] {
    return this.#tables;
  }

  async reset(): Promise<void> {
    await this.own.query(this.#restore);
  }

  async setTime(now: number): Promise<void> {
    if (now === this.#time) return;
    await this.own.query('update quadrille_test.clock set at = $1', [new Date(now).toISOString()]);
    this.#time = now;
  }

  async drop(): Promise<void> {
    try {
      await Promise.all([this.own.close(), this.#adapter?.close?.()]);
    } finally {
      await this.#server.drop(this.#name);
    }
  }

  async #build(definition: Definition, connect: Connect<unknown> | undefined): Promise<void> {
    const url = this.#server.urlOf(this.#name);
    await this.#server.ensure(this.#name, SETTINGS);
    await migrateDatabase(definition, url);
    this.#adapter = await connect?.(url);
    if (this.#adapter) this.#handlers = openDatabase(this.#adapter);
    await this.own.query(FIXTURES);
    await new ScratchTables(this.own).useClock('select at from quadrille_test.clock');
    this.#tables = await usersTables(this.own);
    this.#restore = await snapshot(this.own, this.#tables);
  }
}
