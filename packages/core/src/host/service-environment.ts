import { isIPv4 } from 'node:net';
import { z } from 'zod';
import type { PostgresOptions } from '../database/adapter.ts';
import { duration, flag, listOf, wholeNumber } from './environment.ts';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

export interface ServerSettings {
  readonly host: string;
  readonly port: number;
  readonly token: string | undefined;
  readonly logLevel: (typeof LOG_LEVELS)[number];
}

export function isLoopback(host: string): boolean {
  return /^(localhost|::1|\[::1\])$/i.test(host) || (isIPv4(host) && host.startsWith('127.'));
}

export function serverEnvironment(defaultPort: number): z.ZodType<ServerSettings> {
  return z
    .object({
      HOST: z.string().default('127.0.0.1'),
      PORT: wholeNumber(0, 65_535).default(defaultPort),
      API_TOKEN: z
        .string()
        .regex(/^[!-~]+$/, 'must be ASCII with no spaces, so that a header can carry it')
        .optional(),
      LOG_LEVEL: z
        .string()
        .toLowerCase()
        .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`))
        .default('info'),
    })
    .refine(({ HOST, API_TOKEN }) => isLoopback(HOST) || API_TOKEN !== undefined, {
      path: ['HOST'],
      error: 'lets other machines connect, so API_TOKEN must be set too',
      when: () => true,
    })
    .transform((set) => ({ host: set.HOST, port: set.PORT, token: set.API_TOKEN, logLevel: set.LOG_LEVEL }));
}

export const databaseEnvironment: z.ZodType<PostgresOptions> = z
  .object({
    DATABASE_URL: z.string().regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL'),
    DATABASE_POOL_SIZE: wholeNumber(1, 1000).optional(),
    DATABASE_PREPARED_STATEMENTS: flag.optional(),
  })
  .transform((set) => ({
    url: set.DATABASE_URL,
    poolSize: set.DATABASE_POOL_SIZE,
    preparedStatements: set.DATABASE_PREPARED_STATEMENTS,
  }));

export const runtimeEnvironment = z
  .object({
    GROUP_COMMIT: flag.optional(),
    RETRY_SCHEDULE: listOf(duration).optional(),
    HANDLER_TIMEOUT: duration.optional(),
    PRUNE_AFTER: duration.optional(),
  })
  .transform((set) => ({
    groupCommit: set.GROUP_COMMIT,
    retry: set.RETRY_SCHEDULE,
    handlerTimeout: set.HANDLER_TIMEOUT,
    pruneAfter: set.PRUNE_AFTER,
  }));
