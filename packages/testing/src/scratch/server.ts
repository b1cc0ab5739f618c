import { StackError } from '../stack/backend.ts';
import { Stack } from '../stack/stack.ts';

export interface ScratchOptions {
  /**
   * A Postgres URL, as a user who may create databases. Default: `TEST_DATABASE_URL`, or else the
   * stack's Postgres, which is started, and left running, if it is not up.
   */
  readonly postgres?: string;
}

/** Needs neither Kafka nor the registry. */
export async function findPostgres({ postgres }: ScratchOptions): Promise<string> {
  const given = (postgres ?? process.env.TEST_DATABASE_URL)?.trim();
  if (!given) {
    const stack = await Stack.find();
    await stack.startServer('postgres');
    return stack.databaseUrl('postgres');
  }
  if (/^postgres(ql)?:\/\//i.test(given) && URL.canParse(given)) return given;
  // The value is not shown, since it may hold a password.
  throw new StackError(
    `${postgres ? '"postgres"' : 'TEST_DATABASE_URL'} is not a URL like postgres://user:password@host:5432/postgres.`,
  );
}
