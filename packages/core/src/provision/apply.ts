import { migrateDatabase, pendingMigrations } from '../database/migrate.ts';
import type { Definition } from '../declare/definition.ts';
import { vouchForNewTopics } from '../recovery/new-topics.ts';
import { RegistryClient } from '../wire/registry-client.ts';
import { outsideGaps } from './outside.ts';
import { planProvisioning } from './plan.ts';
import type { Provisioned } from './provision.ts';
import { explainReaderFirst } from './reader-first.ts';
import { databasesOf, type Servers, withAdmin } from './servers.ts';
import { closeGap, isOpen, refuseIncompatible, subjectGaps } from './subjects.ts';
import { createTopics } from './topics.ts';

export async function applyProvisioning(
  definitions: readonly Definition[],
  options: Servers,
): Promise<Provisioned> {
  const plan = planProvisioning(definitions, options);
  const registry = new RegistryClient(options.registry);
  const databases = databasesOf(definitions, options);

  // Every server is read before any is changed, so that a refusal or a wrong address leaves nothing half done.
  const gaps = [
    ...(await subjectGaps(registry, plan)),
    ...(await outsideGaps(registry, definitions, options)),
  ];
  refuseIncompatible(await Promise.all(gaps.map((gap) => explainReaderFirst(gap, options))));
  for (const { definition, url } of databases) await pendingMigrations(definition, url);

  const warnings = gaps.flatMap((gap) => gap.warnings);
  const warn = (message: string): void => void warnings.push(message);
  const topics = await withAdmin(options, (admin) => createTopics(admin, definitions, options, warn));
  const open = gaps.filter(isOpen);
  for (const gap of open) warnings.push(...(await closeGap(registry, gap)));
  const migrations = [];
  const log = { warn: (_: object, message: string) => warn(message) };
  for (const { definition, url } of databases) {
    for (const name of await migrateDatabase(definition, url, { log }))
      migrations.push({ participant: definition.name, name });
    await vouchForNewTopics(definition, url, (event) => topics.includes(options.topicFor?.(event) ?? event));
  }
  return {
    topics,
    subjects: open.map(({ subject }) => subject),
    migrations,
    ...(warnings.length > 0 && { warnings }),
  };
}
