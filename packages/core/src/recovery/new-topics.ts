import { Postgres } from '../database/postgres.ts';
import type { Definition } from '../declare/definition.ts';
import { readBackBy } from '../engine/unit/standing.ts';

/** Topics that were created just now hold no ending, so a first start beside them has nothing to recover. */
export async function vouchForNewTopics(
  definition: Definition,
  url: string,
  isNew: (event: string) => boolean,
): Promise<void> {
  const events = readBackBy(definition);
  if (events.length === 0 || !events.every(isNew)) return;
  const database = new Postgres({ url, poolSize: 1 });
  await database
    .query(
      `insert into quadrille.recoveries (participant, fingerprint) values ($1, quadrille.fingerprint())
       on conflict do nothing`,
      [definition.name],
    )
    .finally(() => database.close());
}
