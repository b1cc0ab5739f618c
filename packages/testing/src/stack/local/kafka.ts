import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KafkaOptions } from '@quadrille/core';
import { KAFKA_CLUSTER_ID, KAFKA_SETTINGS, LOOPBACK, PORTS } from '../servers.ts';
import { fetchJars } from './maven.ts';
import { type Command, type Download, type Setup, SMALL_JVM } from './recipe.ts';
import { buildOnce, run } from './run.ts';

const VERSION = '4.4.0';
const USER = { username: 'quadrille', password: 'quadrille' };
const CLIENT_LISTENERS = `PLAINTEXT://${LOOPBACK}:${PORTS.kafka},SASL_SSL://${LOOPBACK}:${PORTS.kafkaSecure}`;
const SCRAM = ['SCRAM-SHA-256', 'SCRAM-SHA-512'];
const SECURITY = 'org.apache.kafka.common.security';

// Paths are relative to the server's folder, so that none needs escaping.
const PROPERTIES = propertiesOf({
  ...KAFKA_SETTINGS,
  'log.dirs': 'log',
  listeners: `${CLIENT_LISTENERS},CONTROLLER://${LOOPBACK}:${PORTS.kafkaController}`,
  'advertised.listeners': CLIENT_LISTENERS,
  'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT',
  'ssl.keystore.type': 'PEM',
  'ssl.keystore.location': 'keystore.pem',
  'sasl.enabled.mechanisms': ['PLAIN', ...SCRAM].join(','),
  'listener.name.sasl_ssl.plain.sasl.jaas.config': `${SECURITY}.plain.PlainLoginModule required user_${USER.username}="${USER.password}";`,
  'listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config': `${SECURITY}.scram.ScramLoginModule required;`,
  'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': `${SECURITY}.scram.ScramLoginModule required;`,
});

export const KAFKA_LOGGING = [
  'defaultLogLevel=warn',
  // It says what an ACL denied.
  'log.kafka.authorizer.logger=info',
  'showDateTime=true',
  "dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSS",
].map((setting) => `-Dorg.slf4j.simpleLogger.${setting}`);
/** What to run in a broker's folder: once to prepare its storage, and then to serve. */
export const FORMAT = [
  'kafka.tools.StorageTool',
  'format',
  '-t',
  KAFKA_CLUSTER_ID,
  '-c',
  'server.properties',
];
export const SERVE = ['kafka.Kafka', 'server.properties'];

export function propertiesOf(settings: Readonly<Record<string, string | number>>): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');
}

/** Fetches Kafka on first use. */
export async function kafkaClassPath(setup: Download): Promise<string[]> {
  const jars = join(setup.jars, `kafka-${VERSION}`);
  await buildOnce(jars, (draft) =>
    fetchJars(setup, `Kafka ${VERSION} (43 MB)`, draft, [
      `org.apache.kafka:kafka_2.13:${VERSION}`,
      'org.slf4j:slf4j-simple:1.7.36',
    ]),
  );
  return ['-cp', join(jars, '*')];
}

async function makeKeystore({ tools, signal }: Setup, folder: string): Promise<void> {
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 3650 -keyout key.pem -out certificate.pem';
  const subject = ['-subj', '/CN=quadrille-stack', '-addext', `subjectAltName=IP:${LOOPBACK}`];
  await run(tools.openssl, [...request.split(' '), ...subject], { cwd: folder, signal });
  const parts = await Promise.all(['key.pem', 'certificate.pem'].map((file) => readFile(join(folder, file))));
  await writeFile(join(folder, 'keystore.pem'), parts, { mode: 0o600 });
}

export async function kafka(setup: Setup): Promise<Command> {
  const { tools, folder, signal, tag } = setup;
  const jvm = [...SMALL_JVM, '-Xms256m', '-Xmx768m', ...(await kafkaClassPath(setup))];

  await buildOnce(folder, async (draft) => {
    await makeKeystore(setup, draft);
    await writeFile(join(draft, 'server.properties'), PROPERTIES);
    const users = SCRAM.flatMap((mechanism) => [
      '--add-scram',
      `${mechanism}=[name=${USER.username},password=${USER.password}]`,
    ]);
    await run(tools.java, [...jvm, ...FORMAT, ...users], { cwd: draft, signal });
  });
  await writeFile(join(folder, 'server.properties'), PROPERTIES);
  return { program: tools.java, args: [`-D${tag}`, ...jvm, ...KAFKA_LOGGING, ...SERVE] };
}

export async function secureListener(folder: string): Promise<KafkaOptions> {
  return {
    brokers: [`${LOOPBACK}:${PORTS.kafkaSecure}`],
    tls: { ca: await readFile(join(folder, 'certificate.pem'), 'utf8') },
    sasl: { mechanism: 'scram-sha-512', ...USER },
  };
}
