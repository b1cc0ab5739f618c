import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { migrateDatabase, migrationScript, pendingMigrations } from '../src/database/migrate.ts';
import { definitionOf } from '../src/declare/definition.ts';
import { participant } from '../src/index.ts';
import { benchOf } from './runtime/fixture.ts';

describe('migrations', () => {
  const t = benchOf([]);
  async function serviceWith(files: Record<string, string>) {
    const folder = await mkdtemp(join(tmpdir(), 'migrations-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const save = (name: string, sql: string) => writeFile(join(folder, name), sql);
    for (const [name, sql] of Object.entries(files)) await save(name, sql);
    return {
      definition: definitionOf(participant('service', { migrations: folder })),
      url: await t.box.createDatabase(),
      save,
    };
  }

  it('run once, in the order of their numbers, when instances start together', async () => {
    const { definition, url } = await serviceWith({
      '10-fill.sql': 'insert into things values (1) -- no semicolon',
      '2-create.sql': '\uFEFFcreate table things (\r\n  id int\r\n);\r\n',
      'README.md': 'Not SQL.',
    });
    const applied = await Promise.all([1, 2, 3, 4].map(() => migrateDatabase(definition, url)));
    expect(applied.flat()).toEqual([
      '@quadrille/core/0001-runtime.sql',
      'service/2-create.sql',
      'service/10-fill.sql',
    ]);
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
    expect(await pendingMigrations(definition, url)).toHaveLength(3);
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
});
