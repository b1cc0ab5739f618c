import { embeddedPostgres } from '../embedded/postgres/server.ts';
import { NoServers, StackError } from '../stack/backend.ts';
import { forcedBy } from '../stack/choose.ts';
import { stackHome } from '../stack/home.ts';
import { postgresAt, type PostgresServer } from '../stack/postgres.ts';
import { Stack } from '../stack/stack.ts';

export interface ScratchOptions {
  /**
   * A Postgres URL, as a user who may create databases. Default: `TEST_DATABASE_URL`, or else the
   * stack's Postgres, which is started, and left running, if it is not up. With no stack to be had, PGlite.
   */
  readonly postgres?: string;
}

let embedded: Promise<PostgresServer> | undefined;

/** Needs neither Kafka nor the registry. */
export async function findPostgres({ postgres }: ScratchOptions): Promise<PostgresServer> {
  const given = (postgres ?? process.env.TEST_DATABASE_URL)?.trim();
  if (!given) return embedded ?? (await ofStack()) ?? (embedded ??= embed());
  if (/^postgres(ql)?:\/\//i.test(given) && URL.canParse(given)) return postgresAt(given);
  // The value is not shown, since it may hold a password.
  throw new StackError(
    `${postgres ? '"postgres"' : 'TEST_DATABASE_URL'} is not a URL like postgres://user:password@host:5432/postgres.`,
  );
}

async function ofStack(): Promise<PostgresServer | undefined> {
  if (forcedBy(process.env) === 'embedded') return undefined;
  try {
    const stack = await Stack.find();
    await stack.startServer('postgres');
    return postgresAt(stack.databaseUrl('postgres'));
  } catch (error) {
    if (error instanceof NoServers) return undefined;
    throw error;
  }
}

function embed(): Promise<PostgresServer> {
  console.error(
    'Embedded mode: these tests run on PGlite, one transaction at a time. Set TEST_DATABASE_URL to use a real Postgres.',
  );
  return embeddedPostgres(stackHome(process.env));
}
