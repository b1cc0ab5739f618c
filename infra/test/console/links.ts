import type { TrackedShop } from '../../src/console/tracked-shop.ts';
import { Link } from '../../src/drill/link.ts';

/** A link to each of the console's servers, and the settings that make it use them. */
export async function linksFor({ box, consoleDatabase }: TrackedShop) {
  const [database, registryUrl] = [new URL(consoleDatabase), new URL(box.cluster.registry.url)];
  const links = {
    postgres: await Link.to([Number(database.port)]),
    kafka: await Link.to(box.cluster.kafka.brokers.map((broker) => Number(broker.split(':')[1]))),
    registry: await Link.to([Number(registryUrl.port)]),
  };
  database.host = links.postgres.hosts;
  registryUrl.host = links.registry.hosts;
  const env = {
    DATABASE_URL: database.href,
    KAFKA_BROKERS: links.kafka.hosts,
    SCHEMA_REGISTRY_URL: registryUrl.href,
  };
  return { ...links, env, close: () => Object.values(links).forEach((link) => link.close()) };
}
