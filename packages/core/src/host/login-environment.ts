import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { KafkaOptions } from '../transport/options.ts';
import { listOf, needs } from './environment.ts';
import { tokenFromEndpoint, tokenFromFile, tokenFromModule, type TokenSource } from './token-sources.ts';

const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer'] as const;
const SOURCES = ['KAFKA_OAUTH_TOKEN_URL', 'KAFKA_OAUTH_TOKEN_FILE', 'KAFKA_OAUTH_TOKEN_MODULE'];

export const readablePath = z.string().transform((path, context) => {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    context.addIssue(`names a file that cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
  return resolve(path);
});

const extension = z
  .string()
  .regex(/^[a-z]+ *= *[!-~]+$/i, 'must be name=value pairs, separated by commas')
  .transform((pair) => pair.split(/ *= *(.*)/, 2));

/** The variables that say how to log in to Kafka. */
export const loginVariables = {
  KAFKA_SASL_MECHANISM: z
    .string()
    .toLowerCase()
    .pipe(z.enum(MECHANISMS, `must be one of ${MECHANISMS.join(', ')}`))
    .optional(),
  KAFKA_SASL_USERNAME: z.string().optional(),
  KAFKA_SASL_PASSWORD: z.string().optional(),
  KAFKA_OAUTH_TOKEN_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must not hold a user or a password')
    .optional(),
  KAFKA_OAUTH_CLIENT_ID: z.string().optional(),
  KAFKA_OAUTH_CLIENT_SECRET: z.string().optional(),
  KAFKA_OAUTH_SCOPE: z.string().optional(),
  KAFKA_OAUTH_TOKEN_FILE: readablePath.optional(),
  KAFKA_OAUTH_TOKEN_MODULE: readablePath.optional(),
  KAFKA_OAUTH_EXTENSIONS: listOf(extension).optional(),
};

type LoginSettings = z.output<z.ZodObject<typeof loginVariables>>;
type Values = Record<string, unknown>;

const byToken = (set: Values): boolean => set.KAFKA_SASL_MECHANISM === 'oauthbearer';

/** It applies when `variable` is set. */
export function rule(
  variable: string,
  error: string,
  holds: (set: Values) => boolean,
): z.core.$ZodCheck<Values> {
  return z.refine<Values>((set) => !set[variable] || holds(set), {
    path: [variable],
    error,
    when: () => true,
  });
}

export const loginRules: z.core.$ZodCheck<Values>[] = [
  rule(
    'KAFKA_SASL_MECHANISM',
    'needs KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD to be set too',
    (set) => byToken(set) || Boolean(set.KAFKA_SASL_USERNAME && set.KAFKA_SASL_PASSWORD),
  ),
  rule(
    'KAFKA_SASL_MECHANISM',
    `needs exactly one of ${SOURCES.join(', ')} to be set too`,
    (set) => !byToken(set) || SOURCES.filter((source) => set[source]).length === 1,
  ),
  needs('KAFKA_SASL_USERNAME', 'KAFKA_SASL_MECHANISM'),
  needs('KAFKA_SASL_PASSWORD', 'KAFKA_SASL_MECHANISM'),
  ...[...SOURCES, 'KAFKA_OAUTH_EXTENSIONS'].map((variable) =>
    rule(variable, 'needs KAFKA_SASL_MECHANISM to be oauthbearer', byToken),
  ),
  needs('KAFKA_OAUTH_TOKEN_URL', 'KAFKA_OAUTH_CLIENT_ID', 'KAFKA_OAUTH_CLIENT_SECRET'),
];

export function loginOf(set: LoginSettings): KafkaOptions['sasl'] {
  const { KAFKA_SASL_MECHANISM: mechanism, KAFKA_OAUTH_EXTENSIONS: pairs } = set;
  if (mechanism === 'oauthbearer')
    return { mechanism, token: tokenSourceOf(set), extensions: pairs && Object.fromEntries(pairs) };
  const { KAFKA_SASL_USERNAME: username = '', KAFKA_SASL_PASSWORD: password = '' } = set;
  return mechanism && { mechanism, username, password };
}

function tokenSourceOf(set: LoginSettings): TokenSource {
  if (set.KAFKA_OAUTH_TOKEN_FILE) return tokenFromFile(set.KAFKA_OAUTH_TOKEN_FILE);
  if (set.KAFKA_OAUTH_TOKEN_MODULE) return tokenFromModule(set.KAFKA_OAUTH_TOKEN_MODULE);
  return tokenFromEndpoint({
    url: set.KAFKA_OAUTH_TOKEN_URL ?? '',
    id: set.KAFKA_OAUTH_CLIENT_ID ?? '',
    secret: set.KAFKA_OAUTH_CLIENT_SECRET ?? '',
    scope: set.KAFKA_OAUTH_SCOPE,
  });
}
