import { pino } from 'pino';
import type { Definition } from '../declare/definition.ts';
import { type KafkaAdmin, kafkaAdmin } from '../kafka/admin.ts';
import type { ProvisionOptions } from './provision.ts';

export type Servers = Omit<ProvisionOptions, 'participants'>;

/** The participants whose database is known. */
export function databasesOf(
  definitions: readonly Definition[],
  { databaseFor }: Servers,
): { definition: Definition; url: string }[] {
  return definitions.flatMap((definition) => {
    const url = databaseFor?.(definition.name);
    return url ? [{ definition, url }] : [];
  });
}

export async function withAdmin<Result>(
  { kafka }: Servers,
  use: (admin: KafkaAdmin) => Promise<Result>,
): Promise<Result> {
  const admin = kafkaAdmin(kafka, pino({ enabled: false }), 'provision');
  try {
    return await use(admin);
  } finally {
    await admin.close();
  }
}
