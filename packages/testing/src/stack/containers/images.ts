import {
  KAFKA_CLUSTER_ID,
  KAFKA_SETTINGS,
  LOOPBACK,
  PORTS,
  POSTGRES_SETTINGS,
  type ServerName,
} from '../servers.ts';

export interface Image {
  readonly image: string;
  /** The port inside the container that is published as the server's own. */
  readonly port: number;
  readonly environment: Record<string, string>;
  readonly command?: string[];
  /** Kept in a volume. The registry has none: it stores its schemas in Kafka. */
  readonly data?: string;
}

/** The name of a server's container, of its volume, and of its host on the stack's network. */
export const nameOf = (server: ServerName): string => `quadrille-stack-${server}`;

const KAFKA_DATA = '/var/lib/kafka/data';
const KAFKA_INSIDE = `${nameOf('kafka')}:9092`;

const kafkaSettings = {
  ...KAFKA_SETTINGS,
  'log.dirs': KAFKA_DATA,
  listeners: `HOST://:${PORTS.kafka},INSIDE://:9092,CONTROLLER://${LOOPBACK}:${PORTS.kafkaController}`,
  'advertised.listeners': `HOST://${LOOPBACK}:${PORTS.kafka},INSIDE://${KAFKA_INSIDE}`,
  'listener.security.protocol.map': 'HOST:PLAINTEXT,INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT',
  'inter.broker.listener.name': 'INSIDE',
};

export const IMAGES: Record<ServerName, Image> = {
  kafka: {
    image: 'apache/kafka:4.1.0',
    port: PORTS.kafka,
    data: KAFKA_DATA,
    environment: {
      CLUSTER_ID: KAFKA_CLUSTER_ID,
      ...Object.fromEntries(
        Object.entries(kafkaSettings).map(([name, value]) => [
          `KAFKA_${name.toUpperCase().replaceAll('.', '_')}`,
          value,
        ]),
      ),
    },
  },
  registry: {
    image: 'confluentinc/cp-schema-registry:8.0.0',
    port: 8081,
    environment: {
      SCHEMA_REGISTRY_HOST_NAME: nameOf('registry'),
      SCHEMA_REGISTRY_LISTENERS: 'http://0.0.0.0:8081',
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: `PLAINTEXT://${KAFKA_INSIDE}`,
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: '1',
    },
  },
  postgres: {
    image: 'postgres:15',
    port: 5432,
    data: '/var/lib/postgresql/data',
    environment: { POSTGRES_PASSWORD: 'postgres' },
    command: ['postgres', ...POSTGRES_SETTINGS.flatMap((setting) => ['-c', setting])],
  },
};
