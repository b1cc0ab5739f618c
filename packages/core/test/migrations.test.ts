import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  migrate,
  migrateDatabase,
  migrationFolders,
  migrationScript,
  pendingMigrations,
} from '../src/database/migrate.ts';
import { Postgres } from '../src/database/postgres.ts';
import { definitionOf } from '../src/declare/definition.ts';
import { participant } from '../src/index.ts';
import { benchOf } from './runtime/fixture.ts';

const own = (labels: string[]) => labels.filter((label) => label.startsWith('service/'));

describe('migrations', () => {
  const t = benchOf([]);
  const serviceWith = async (files: Record<string, string | Buffer>) => ({
    ...(await folderWith(files)),
    url: await t.box.createDatabase(),
  });
  async function folderWith(files: Record<string, string | Buffer>) {
    const folder = await mkdtemp(join(tmpdir(), 'migrations-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const save = async (name: string, sql: string | Buffer) => {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), sql);
    };
    for (const [name, sql] of Object.entries(files)) await save(name, sql);
    return {
      definition: definitionOf(participant('service', { migrations: folder })),
      save,
    };
  }

  it('refuse a Postgres that is too old, and change nothing', async () => {
    const { definition, url } = await serviceWith({});
    // A function that comes first on the search path lets this server pass for an old one.
    await t.box.query(
      url,
      `create function public.current_setting(text) returns text language sql
       as $$ select case $1 when 'server_version_num' then '110022' else '11.22' end $$`,
    );
    await expect(
      migrateDatabase(definition, `${url}?options=-csearch_path%3Dpublic,pg_catalog`),
    ).rejects.toThrow('This database runs Postgres 11.22, and Quadrille needs 12 or later.');
    expect(await t.box.query(url, `select from pg_namespace where nspname = 'quadrille'`)).toEqual([]);
  });

  it('run once, in the order of their numbers, when instances start together', async () => {
    const { definition, url } = await serviceWith({
      '10-fill.sql': 'insert into things values (1) -- no semicolon',
      '2-create.sql': '\uFEFFcreate table things (\r\n  id int\r\n);\r\n',
      'README.md': 'Not SQL.',
    });
    const applied = await Promise.all([1, 2, 3, 4].map(() => migrateDatabase(definition, url)));
    expect(own(applied.flat())).toEqual(['service/2-create.sql', 'service/10-fill.sql']);
    expect(await t.box.query(url, 'select id from things')).toEqual([{ id: 1 }]);
  });

  it('change nothing when one fails, and refuse one that was edited', async () => {
    const { definition, url, save } = await serviceWith({
      '1.sql': 'create table a (id int);\n',
      '2.sql': 'nonsense',
    });
    await expect(migrateDatabase(definition, url)).rejects.toThrow(
      /service\/2.sql failed, and nothing was changed/,
    );
    expect(await pendingMigrations(definition, url)).toContain('@quadrille/core/0001-runtime.sql');
    await save('2.sql', 'select 1;');
    await migrateDatabase(definition, url);
    await save('1.sql', 'create table a (id int);\r\n');
    expect(await migrateDatabase(definition, url)).toEqual([]);
    await save('1.sql', 'create table a (id bigint);\n');
    await expect(migrateDatabase(definition, url)).rejects.toThrow(/service\/1.sql was edited/);
  });

  it('can be run by hand from their script', async () => {
    const { definition, url } = await serviceWith({ "1-it's.sql": 'create table a (id int);' });
    await t.box.query(url, await migrationScript(definition));
    expect(await pendingMigrations(definition, url)).toEqual([]);
  });

  const tablesIn = async (url: string) =>
    (
      await t.box.query<{ name: string }>(
        url,
        `select tablename as name from pg_tables where schemaname = 'public' order by 1`,
      )
    ).map(({ name }) => name);
  function poolOfOne(url: string) {
    const database = new Postgres({ url, poolSize: 1 });
    onTestFinished(() => database.close());
    return database;
  }

  it("leave out other tools' down sections and down files", async () => {
    const { definition, url } = await serviceWith({
      '1.sql': '-- migrate:up\r\ncreate table a ();\r\n-- migrate:down\r\ndrop table a;',
      '2.sql': '-- +goose Down\ndrop table b;\n-- +goose Up\ncreate table b ();',
      '3.sql': '-- Up Migration\ncreate table c ()\n\n-- Down Migration\ndrop table c',
      '4.up.sql':
        "create table d (note text default '\n-- migrate:down\n');\n-- down payments\ncreate table e ();",
      '4.down.sql': 'drop table d;',
      '5-f-up.sql': 'create table f ();',
      '5-f-down.sql': 'drop table f;',
      '6-scale-down.sql': 'create table g ();',
      'V7__add.sql': 'create table h ();',
      'U7__remove.sql': 'drop table h;',
    });
    await migrateDatabase(definition, url);
    expect((await tablesIn(url)).join('')).toBe('abcdefgh');
  });

  it('stay all or nothing when a file has its own BEGIN and COMMIT', async () => {
    const { definition, url, save } = await serviceWith({
      '1.sql': `BEGIN;
        create table a (note text default 'x; commit;', other text default E'\\'; commit;', "; commit;" int);
        /* /* nested */ ; commit; */
        do $body$ begin perform $$; commit;$$; end; $body$;
        create function one() returns int begin atomic select case when true then 1 end; end;
        savepoint s; drop table a; rollback to s;
        COMMIT`,
      '2.sql': 'select no_such_column',
    });
    await expect(migrateDatabase(definition, url)).rejects.toThrow('2.sql failed, and nothing was changed');
    expect(await tablesIn(url)).toEqual([]);
    await save('2.sql', 'select one()');
    await migrateDatabase(definition, url);
    expect(await tablesIn(url)).toEqual(['a']);
  });

  it('refuse by name a file that cannot be run as it is meant', async () => {
    const { definition, url, save } = await serviceWith({});
    for (const [content, message] of [
      ['create table a ();\ncommit;', 'has, on line 2, a COMMIT'],
      ['begin; create table a (); rollback;', 'has, on line 1, a ROLLBACK'],
      ['begin; create table a ();', 'has, on line 1, a BEGIN with no COMMIT'],
      ['\\connect other\ncreate table a ();', 'has, on line 1, a command that only psql'],
      ['COPY a (id) FROM stdin;\n1\n\\.', 'has, on line 1, a COPY FROM STDIN'],
      [Buffer.from("select 'Orléans'", 'latin1'), 'is not text in UTF-8'],
      [Buffer.from('\uFEFFselect 1', 'utf16le'), 'is not text in UTF-8'],
      [Buffer.from('select 1', 'utf16le'), 'is not text in UTF-8'],
      ["load 'no_such_library'", 'failed, and nothing was changed'],
    ] as const) {
      await save('1.sql', content);
      await expect(migrateDatabase(definition, url)).rejects.toMatchObject({
        code: 'MIGRATION_FAILED',
        message: expect.stringContaining(`service/1.sql ${message}`),
      });
    }
    expect(await tablesIn(url)).toEqual([]);
  });

  it('take the names and marks of other tools as those mean them', async () => {
    const note = (text: string) => `insert into notes (text) values ('${text}');\n`;
    const wipe = 'delete from notes;\n';
    const { definition, url } = await serviceWith({
      '01_a.sql': 'create table notes (id serial, -- down\n text text);',
      '01_a_rollback.sql': 'drop table notes;',
      '02_seed.sql': note('a'),
      '02_seed_down.sql': wipe,
      '02_seed_undo.sql': wipe,
      '03_shut_down.sql': note('b'),
      '04.sql': `${note('c')}-- rollback\n${wipe}`,
      '05.sql': `begin;\n-- ROLLBACK\ncommit;\n-- Undo\n${note('${d}')}-- Undo:\n${wipe}`,
      '06.sql': `# Play's notes\r\n# --- !Ups\r\n${note('e;;')}# --- !Downs\r\n${wipe}`,
      '07.sql': `--changeset me:1 dbms:postgresql\n${note('f')}--rollback ${wipe}`,
      'V1.1__g.sql': note('g'),
      'V1_2__h.sql': note('h'),
      'U1.2__h.sql': wipe,
      'R__i.sql': note('i'),
      'views.sql': 'drop view if exists v; create view v as select 1;',
    });
    const log = { warn: vi.fn() };
    await migrateDatabase(definition, url, { log });
    const rows = await t.box.query<{ text: string }>(url, 'select text from notes order by id');
    expect(rows.map(({ text }) => text).join(' ')).toBe('a b c ${d} e; f g h i');
    expect(log.warn.mock.calls).toEqual([[{ migration: 'service/views.sql' }, expect.any(String)]]);
  });

  it.each([
    ['beforeClean.sql', '', 'is a Flyway callback'],
    ['B1__all.sql', '', 'is a Flyway baseline'],
    ['drop_all.sql', 'drop schema public cascade; create schema public;', 'has no number, and only drops'],
    ['2_rollback.sql', '', 'has the number of 2_b.sql'],
    ['2_undo_b.sql', '', 'has the number of 2_b.sql'],
    ['V2__b.sql', "select '${region}'", 'has, on line 1, the placeholder ${region}'],
    ['3.sql', '-- +goose Up\n-- +goose ENVSUB ON', "has, on line 2, goose's ENVSUB"],
    ['3.sql', '--changeset me:1 context:test', 'has, on line 1, a Liquibase condition'],
  ])('refuse %s with "%s", which only its own tool could run', async (name, sql, message) => {
    const folder = await folderWith({ 'V1__a.sql': '', '2_b.sql': '', [name]: sql });
    await expect(migrationScript(folder.definition)).rejects.toThrow(`service/${name} ${message}`);
  });

  it("give a service's role the tables that came after the first release", async () => {
    const { definition, url } = await serviceWith({});
    const [own] = migrationFolders(definition);
    const first = await readFile(new URL('../migrations/0001-runtime.sql', import.meta.url));
    const [, released] = migrationFolders((await folderWith({ '0001-runtime.sql': first })).definition);
    const database = new Postgres({ url });
    await migrate(database, [{ ...released!, owner: own!.owner }]).finally(() => database.close());
    // Roles belong to the whole server, so this borrows one that is always there.
    await t.box.query(url, 'grant all on all tables in schema quadrille to pg_monitor');
    await migrateDatabase(definition, url);
    const lacking = `select tablename from pg_tables
      where schemaname = 'quadrille' and not has_table_privilege('pg_monitor', schemaname || '.' || tablename, 'insert')`;
    expect(await t.box.query(url, lacking)).toEqual([]);
  });

  it('refuse a file that was renamed, until its new name is recorded', async () => {
    const { definition, url } = await serviceWith({ '1_a.sql': 'create table a ();' });
    await migrateDatabase(definition, url);
    const renamed = await folderWith({ '001_a.sql': 'create table a ();' });
    const message = await migrateDatabase(renamed.definition, url).then(String, String);
    expect(message).toContain('service/001_a.sql was applied as service/1_a.sql');
    await t.box.query(url, /insert into .*;/.exec(message)![0]);
    expect(await migrateDatabase(renamed.definition, url)).toEqual([]);
  });

  it('commit between two files where Postgres needs that, and say so if a later one fails', async () => {
    const temporary = 'create temp table scratch () on commit drop;';
    const { definition, url, save } = await serviceWith({
      '1.sql': `create type mood as enum ('calm'); ${temporary}
        create table a (id int primary key, parent int references a deferrable initially deferred);`,
      '2.sql': `insert into a values (1, 1); ${temporary}`,
      '3.sql': "alter table a add mood mood; alter type mood add value 'glad';",
      '4.sql': "update a set mood = 'glad';",
      '5.sql': 'create index concurrently i on a (mood);',
    });
    await expect(migrateDatabase(definition, url)).rejects.toThrow(
      /5.sql failed, and only the files up to service\/3.sql were applied.*IF NOT EXISTS/,
    );
    await save('5.sql', 'create index if not exists i on a (mood);');
    expect(await migrateDatabase(definition, url)).toEqual(['service/4.sql', 'service/5.sql']);
    await t.box.query(await t.box.createDatabase(), await migrationScript(definition));
    await save('6.sql', "alter type mood add value 'sad'; update a set mood = 'sad';");
    await expect(migrateDatabase(definition, url)).rejects.toThrow(/nothing was changed.*into a new file/);
  });

  it('refuse a subfolder that is meant to be run', async () => {
    const { definition, url, save } = await serviceWith({
      '2_roads/migration.sql': 'create table roads ();',
    });
    await expect(migrateDatabase(definition, url)).rejects.toThrow('service/2_roads is a subfolder');
    await save('1.sql', 'create table towns ();');
    await expect(migrateDatabase(definition, url)).rejects.toThrow('service/2_roads is a subfolder');
  });

  it('do not judge what has been applied, and never begin to run a subfolder', async () => {
    const { definition, url, save } = await serviceWith({ 'seeds/towns.sql': 'nonsense', '1.sql': '' });
    await migrateDatabase(definition, url);
    await save('2.sql', Buffer.from("select 'é'; commit;", 'latin1'));
    await save('3_roads/migration.sql', 'create table roads ();');
    const checksum = createHash('sha256').update("select'\uFFFD';commit;").digest('hex');
    await t.box.query(url, `insert into quadrille.migrations values ('service', '2.sql', $1)`, [checksum]);
    const log = { warn: vi.fn() };
    expect(await migrate(poolOfOne(url), migrationFolders(definition), { log })).toEqual([]);
    expect(log.warn.mock.calls[0]?.[0]).toEqual({ subfolders: ['service/3_roads', 'service/seeds'] });
  });

  it('leave the connection with the settings that it had', async () => {
    const { definition, url } = await serviceWith({
      '1.sql': `\\restrict abc
        SET statement_timeout = 0;
        SET row_security = off;
        SELECT pg_catalog.set_config('search_path', '', false);
        CREATE TABLE public.a ();
        SET ROLE pg_monitor;
        \\unrestrict abc`,
      '2.sql': 'create table b ();',
    });
    const database = poolOfOne(url);
    await database.query(`set statement_timeout = '17s'`);
    const settings = () =>
      database.query(`select current_user, name, setting from pg_settings where name not like 'plpgsql.%'`);
    const before = await settings();
    await migrate(database, migrationFolders(definition));
    expect(await settings()).toEqual(before);
    expect(await tablesIn(url)).toEqual(['a', 'b']);
  });

  it('need only a role that owns the schema', async () => {
    const { definition, url } = await serviceWith({});
    // A role that every server has, so that none is left behind.
    const limited = `${url}?options=${encodeURIComponent('-c role=pg_monitor')}`;
    await expect(migrateDatabase(definition, limited)).rejects.toThrow(/permission denied.*Grant this role/);
    await t.box.query(url, 'create schema quadrille authorization pg_monitor');
    expect(await migrateDatabase(definition, limited)).toContain('@quadrille/core/0001-runtime.sql');
  });

  it('try again for a lock, and give up in the end', async () => {
    const { definition, url, save } = await serviceWith({ '1.sql': 'create table a ();' });
    await migrateDatabase(definition, url);
    await save('2.sql', 'SET lock_timeout = 0; alter table a add id int;');
    const holder = new pg.Client(url);
    await holder.connect();
    await holder.query('begin; select from a');
    const [database, folders] = [poolOfOne(url), migrationFolders(definition)];
    await expect(migrate(database, folders, { lockTimeoutMs: 30, attempts: 2 })).rejects.toThrow(
      /service\/2.sql failed.*holds a lock.*End the transaction/,
    );
    const log = { warn: vi.fn().mockImplementationOnce(() => void holder.end()) };
    expect(await migrate(database, folders, { lockTimeoutMs: 30, attempts: 1000, log })).toEqual([
      'service/2.sql',
    ]);
  });
});
