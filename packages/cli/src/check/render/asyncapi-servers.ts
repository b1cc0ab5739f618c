import { z } from 'zod';
import type { Project } from '../../project/project.ts';

export type Servers = Readonly<Record<string, object>>;

const LOGINS: Readonly<Record<string, object>> = {
  plain: { type: 'plain' },
  'scram-sha-256': { type: 'scramSha256' },
  'scram-sha-512': { type: 'scramSha512' },
  oauthbearer: { type: 'oauth2', flows: {}, description: 'SASL/OAUTHBEARER' },
};

/**
 * The `servers` of an AsyncAPI document, if any broker is named. It reads the variables itself, since whoever
 * writes a document need not have the passwords and files that connecting calls for.
 */
export function serversOf(project: Project, env: NodeJS.ProcessEnv = process.env): Servers | undefined {
  const read = (name: string): string | undefined => env[name]?.trim() || undefined;
  const listed = read('KAFKA_BROKERS')?.split(',') ?? project.kafka?.brokers ?? [];
  const hosts = listed.flatMap((host) => host.trim() || []);
  if (hosts.length === 0) return undefined;

  const hasCertificate = read('KAFKA_TLS_CERT_FILE') !== undefined;
  const isSecure =
    z.stringbool().safeParse(read('KAFKA_TLS')).data ??
    (hasCertificate || read('KAFKA_TLS_CA_FILE') !== undefined);
  const login =
    LOGINS[read('KAFKA_SASL_MECHANISM')?.toLowerCase() ?? ''] ??
    (isSecure && hasCertificate && { type: 'X509' });
  const registry = URL.parse(read('SCHEMA_REGISTRY_URL') ?? project.registry?.url ?? '');
  const server = {
    protocol: isSecure ? 'kafka-secure' : 'kafka',
    ...(login && { security: [login] }),
    // Without the user and the password that a URL may hold.
    ...(registry?.protocol.startsWith('http') && {
      bindings: { kafka: { schemaRegistryUrl: registry.origin + registry.pathname.replace(/\/+$/, '') } },
    }),
  };
  return Object.fromEntries(hosts.map((host, index) => [`broker-${index + 1}`, { host, ...server }]));
}
