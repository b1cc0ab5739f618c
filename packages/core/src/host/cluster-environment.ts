import { z } from 'zod';
import type { Cluster } from '../transport/options.ts';
import { duration, type Environment, file, flag, listOf, needs, readEnvironment } from './environment.ts';
import { loginOf, loginRules, loginVariables } from './login-environment.ts';
import { registryOf, registryRules, registryVariables } from './registry-environment.ts';

const broker = z.string().refine((address) => {
  const port = Number(/^(?:[\w.-]+|\[[\da-f:.]+\]):(\d+)$/i.exec(address)?.[1]);
  return port >= 1 && port <= 65_535;
}, 'must be host:port addresses, separated by commas');

const variables = z.object({
  KAFKA_BROKERS: listOf(broker),
  KAFKA_TLS: flag.optional(),
  KAFKA_TLS_CA_FILE: file.optional(),
  KAFKA_TLS_CERT_FILE: file.optional(),
  KAFKA_TLS_KEY_FILE: file.optional(),
  ...loginVariables,
  KAFKA_CLIENT_ID: z
    .string()
    .regex(/^[\w.-]{1,249}$/, 'must be up to 249 letters, digits, ".", "_" or "-"')
    .optional(),
  KAFKA_SESSION_TIMEOUT: duration.optional(),
  ...registryVariables,
  TOPIC_PREFIX: z
    .string()
    .regex(/^[\w.-]{1,48}$/, 'must be up to 48 letters, digits, ".", "_" or "-"')
    .default(''),
});

/** A cluster whose topics, and consumer groups, all start with `prefix`. */
export interface PrefixedCluster extends Cluster {
  readonly prefix: string;
  readonly topicFor: (name: string) => string;
}

export const clusterEnvironment: z.ZodType<PrefixedCluster> = variables
  .check(
    needs('KAFKA_TLS_CERT_FILE', 'KAFKA_TLS_KEY_FILE'),
    needs('KAFKA_TLS_KEY_FILE', 'KAFKA_TLS_CERT_FILE'),
    ...loginRules,
    ...registryRules,
  )
  .transform(toCluster);

export function clusterFromEnvironment(environment?: Environment): PrefixedCluster {
  return readEnvironment({ cluster: clusterEnvironment }, environment).cluster;
}

function toCluster(set: z.output<typeof variables>): PrefixedCluster {
  const { KAFKA_TLS_CA_FILE: ca, KAFKA_TLS_CERT_FILE: cert, KAFKA_TLS_KEY_FILE: key } = set;
  const tlsFiles = ca !== undefined || cert !== undefined ? { ca, cert, key } : undefined;
  return {
    kafka: {
      brokers: set.KAFKA_BROKERS,
      tls: set.KAFKA_TLS === false ? false : (tlsFiles ?? set.KAFKA_TLS),
      sasl: loginOf(set),
      clientId: set.KAFKA_CLIENT_ID,
      sessionTimeout: set.KAFKA_SESSION_TIMEOUT,
    },
    registry: registryOf(set),
    prefix: set.TOPIC_PREFIX,
    topicFor: (name) => set.TOPIC_PREFIX + name,
  };
}
