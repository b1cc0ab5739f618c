import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { withCleanup } from '../../terminal/cleanup.ts';
import { messageOf, UsageError } from '../../terminal/errors.ts';
import { inform } from '../../terminal/output.ts';

export interface Scratch {
  readonly url: string;
  /** A connection of the replay's own, which no handler uses. */
  readonly client: pg.Client;
}

/** Makes a new database on the server at this URL, for as long as `use` runs unless it is kept. */
export async function withScratch<Result>(
  server: string,
  keep: boolean,
  use: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const name = `quadrille_replay_${randomBytes(6).toString('hex')}`;
  const url = withDatabase(server, name);
  await administer(server, `create database ${name} template template0`).catch((cause: unknown) => {
    throw new Error(
      `Cannot create a scratch database on ${parse(server).host}: ${messageOf(cause)}. Name a server where you may with --scratch.`,
      { cause },
    );
  });
  const cleanUp = async (): Promise<void> => {
    const kept = `the scratch database ${name} on ${parse(server).host}`;
    if (keep) return inform(`Kept ${kept}.`);
    await administer(server, `drop database ${name} with (force)`).catch((error: unknown) =>
      inform(`warning: drop ${kept} yourself: ${messageOf(error)}`),
    );
  };
  return withCleanup(cleanUp, async () => {
    await administer(server, `alter database ${name} set synchronous_commit = off`);
    const client = await connect(url);
    try {
      // A pooler can send any name to any database.
      const { rows } = await client.query<{ name: string }>('select current_database() as name');
      if (rows[0]?.name !== name) throw new UsageError('--scratch must reach Postgres itself, not a pooler.');
      return await use({ url, client });
    } finally {
      await client.end();
    }
  });
}

export function withDatabase(server: string, name: string): string {
  const url = parse(server);
  url.pathname = `/${name}`;
  // Either would win over the path.
  for (const parameter of ['dbname', 'database']) url.searchParams.delete(parameter);
  return url.href;
}

/** Dumps and restores, since `create database … template` would lock the original's users out. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const leftOut = [
    '--no-owner',
    '--no-privileges',
    '--no-publications',
    '--no-subscriptions',
    '--no-tablespaces',
  ];
  const dump = run('pg_dump', from, ['--format=custom', '--compress=0', ...leftOut]);
  const restore = run('pg_restore', to, ['--exit-on-error', ...leftOut]);
  // If the restore stops, it says why itself.
  if (restore.stdin) dump.stdout?.pipe(restore.stdin.on('error', () => dump.kill()));
  const failures = (await Promise.all([dump, restore].map(failureOf))).filter(Boolean);
  if (failures.length > 0) throw new Error(`Cannot copy the database. ${failures.join('\n')}`);
}

function run(tool: string, database: string, flags: readonly string[]): ChildProcess {
  // Anyone on the machine can read a command line.
  const url = parse(database);
  const password = url.password ? { PGPASSWORD: decodeURIComponent(url.password) } : {};
  url.password = '';
  return spawn(tool, [...flags, '--no-password', `--dbname=${url.href}`], {
    env: { ...process.env, ...password },
  });
}

async function failureOf(child: ChildProcess): Promise<string> {
  try {
    const [said] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'close')]);
    return child.exitCode === 0 ? '' : said.trim() || `${child.spawnfile} was stopped.`;
  } catch (error) {
    return `--copy needs ${child.spawnfile} on the PATH (${messageOf(error)}).`;
  }
}

function parse(url: string): URL {
  if (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url)) return new URL(url);
  throw new UsageError('Write a database as a URL, such as postgres://user:password@host:5432/name.');
}

async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // The statement in hand, or the next, reports the fault.
  client.on('error', () => {});
  await client.connect();
  return client;
}

async function administer(server: string, sql: string): Promise<void> {
  const client = await connect(server);
  await client.query(sql).finally(() => client.end());
}
