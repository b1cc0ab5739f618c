import { z } from 'zod';
import type { RegistryOptions } from '../transport/options.ts';
import { file, listOf, needs } from './environment.ts';
import { readablePath, rule } from './login-environment.ts';
import { tokenFromFile } from './token-sources.ts';

const header = z
  .string()
  .regex(/^[\w-]+\s*=\s*[!-~][ -~]*$/, 'must be name=value pairs, separated by commas')
  .transform((pair) => [pair.slice(0, pair.indexOf('=')).trim(), pair.slice(pair.indexOf('=') + 1).trim()]);

export const registryVariables = {
  SCHEMA_REGISTRY_URL: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }),
  SCHEMA_REGISTRY_USERNAME: z.string().optional(),
  SCHEMA_REGISTRY_PASSWORD: z.string().optional(),
  SCHEMA_REGISTRY_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be the token alone, with no "Bearer"')
    .optional(),
  SCHEMA_REGISTRY_TOKEN_FILE: readablePath.optional(),
  SCHEMA_REGISTRY_HEADERS: listOf(header).optional(),
  SCHEMA_REGISTRY_TLS_CA_FILE: file.optional(),
  SCHEMA_REGISTRY_TLS_CERT_FILE: file.optional(),
  SCHEMA_REGISTRY_TLS_KEY_FILE: file.optional(),
};

function excludes(variable: string, other: string): z.core.$ZodCheck<Record<string, unknown>> {
  return rule(variable, `cannot be used with ${other}`, (set) => !set[other]);
}

export const registryRules: z.core.$ZodCheck<Record<string, unknown>>[] = [
  needs('SCHEMA_REGISTRY_USERNAME', 'SCHEMA_REGISTRY_PASSWORD'),
  needs('SCHEMA_REGISTRY_PASSWORD', 'SCHEMA_REGISTRY_USERNAME'),
  excludes('SCHEMA_REGISTRY_TOKEN', 'SCHEMA_REGISTRY_USERNAME'),
  excludes('SCHEMA_REGISTRY_TOKEN_FILE', 'SCHEMA_REGISTRY_USERNAME'),
  excludes('SCHEMA_REGISTRY_TOKEN_FILE', 'SCHEMA_REGISTRY_TOKEN'),
  needs('SCHEMA_REGISTRY_TLS_CERT_FILE', 'SCHEMA_REGISTRY_TLS_KEY_FILE'),
  needs('SCHEMA_REGISTRY_TLS_KEY_FILE', 'SCHEMA_REGISTRY_TLS_CERT_FILE'),
  rule(
    'SCHEMA_REGISTRY_URL',
    'must be https://, since a TLS file is set',
    (set) =>
      !(set.SCHEMA_REGISTRY_TLS_CA_FILE ?? set.SCHEMA_REGISTRY_TLS_CERT_FILE) ||
      !/^http:/i.test(String(set.SCHEMA_REGISTRY_URL)),
  ),
];

export function registryOf(set: z.output<z.ZodObject<typeof registryVariables>>): RegistryOptions {
  const { SCHEMA_REGISTRY_USERNAME: username, SCHEMA_REGISTRY_PASSWORD: password } = set;
  const { SCHEMA_REGISTRY_TLS_CA_FILE: ca, SCHEMA_REGISTRY_TLS_CERT_FILE: cert } = set;
  const { SCHEMA_REGISTRY_TOKEN_FILE: tokenFile, SCHEMA_REGISTRY_HEADERS: headers } = set;
  return {
    url: set.SCHEMA_REGISTRY_URL.replace(/\/+$/, ''),
    auth: username && password ? { username, password } : undefined,
    token: tokenFile ? tokenFromFile(tokenFile) : set.SCHEMA_REGISTRY_TOKEN,
    headers: headers && Object.fromEntries(headers),
    tls: (ca ?? cert) === undefined ? undefined : { ca, cert, key: set.SCHEMA_REGISTRY_TLS_KEY_FILE },
  };
}
