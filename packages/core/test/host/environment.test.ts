import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { clusterEnvironment, clusterFromEnvironment } from '../../src/host/cluster-environment.ts';
import { readEnvironment } from '../../src/host/environment.ts';
import {
  databaseEnvironment,
  runtimeEnvironment,
  serverEnvironment,
} from '../../src/host/service-environment.ts';

const sections = {
  server: serverEnvironment(4000),
  cluster: clusterEnvironment,
  database: databaseEnvironment,
  runtime: runtimeEnvironment,
};
const minimal = {
  DATABASE_URL: 'postgres://127.0.0.1/app',
  KAFKA_BROKERS: '127.0.0.1:9092',
  SCHEMA_REGISTRY_URL: 'http://127.0.0.1:8081',
};

function problemsOf(environment: Record<string, string>) {
  try {
    readEnvironment(sections, environment);
    return [];
  } catch (error) {
    return (error as Error).message.split('\n  ').slice(1);
  }
}

describe('the environment', () => {
  test('needs three variables, and an empty one counts as unset', () => {
    expect(problemsOf({ DATABASE_URL: ' ', PORT: '', API_TOKEN: '' })).toEqual([
      'KAFKA_BROKERS: is not set',
      'SCHEMA_REGISTRY_URL: is not set',
      'DATABASE_URL: is not set',
    ]);
    expect(readEnvironment(sections, minimal).server).toEqual({
      host: '127.0.0.1',
      port: 4000,
      logLevel: 'info',
    });
  });

  test('lists every problem at once, and shows no value', () => {
    const wrong = {
      PORT: 'hunter2',
      LOG_LEVEL: 'hunter2',
      HOST: '0.0.0.0',
      KAFKA_BROKERS: 'PLAINTEXT://hunter2:9092',
      KAFKA_TLS_CA_FILE: '/missing/hunter2',
      KAFKA_SASL_PASSWORD: 'hunter2',
      SCHEMA_REGISTRY_URL: 'hunter2:8081',
      DATABASE_URL: 'mysql://root:hunter2@db/app',
      DATABASE_POOL_SIZE: '0',
      GROUP_COMMIT: 'hunter2',
      RETRY_SCHEDULE: '1s,5',
    };
    const problems = problemsOf(wrong);
    expect(problems.map((line) => line.split(':')[0]!).toSorted()).toEqual(Object.keys(wrong).toSorted());
    expect(problems.join()).not.toContain('hunter2');
  });

  test('reads values as people type them', () => {
    const { server, cluster, runtime } = readEnvironment(sections, {
      ...minimal,
      PORT: '0\r',
      LOG_LEVEL: 'WARN',
      KAFKA_BROKERS: ' a:1, [::1]:2, ',
      SCHEMA_REGISTRY_URL: '\uFEFFhttp://127.0.0.1:8081/api/ ',
      GROUP_COMMIT: 'Off',
      RETRY_SCHEDULE: '250ms, 1m',
    });
    expect(server).toMatchObject({ port: 0, logLevel: 'warn' });
    expect(cluster.kafka.brokers).toEqual(['a:1', '[::1]:2']);
    expect(cluster.registry.url).toBe('http://127.0.0.1:8081/api');
    expect(runtime).toEqual({ groupCommit: false, retry: ['250ms', '1m'] });
  });

  test.each(['0.0.0.0', '::', '127.0.0.1.example'])('HOST=%s needs a token', (HOST) => {
    expect(problemsOf({ ...minimal, HOST })).toEqual([expect.stringContaining('API_TOKEN must be set')]);
    expect(problemsOf({ ...minimal, HOST, API_TOKEN: 'token' })).toEqual([]);
  });

  test('gives TLS, credentials and prefixed topics', () => {
    const cluster = clusterFromEnvironment({
      ...minimal,
      KAFKA_TLS_CA_FILE: fileURLToPath(import.meta.url),
      KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
      KAFKA_SASL_USERNAME: 'a',
      KAFKA_SASL_PASSWORD: 'b',
      SCHEMA_REGISTRY_USERNAME: 'c',
      SCHEMA_REGISTRY_PASSWORD: 'd',
      TOPIC_PREFIX: 'staging.',
    });
    expect(cluster.kafka.tls).toEqual({ ca: expect.stringContaining('vitest') });
    expect(cluster.kafka.sasl).toEqual({ mechanism: 'scram-sha-512', username: 'a', password: 'b' });
    expect(cluster.registry.auth).toEqual({ username: 'c', password: 'd' });
    expect(cluster.topicFor('a.b')).toBe('staging.a.b');
  });
});
