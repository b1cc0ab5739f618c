import { Unavailable } from '@quadrille/core';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';

const EVERY_MS = 3000;
/** No schema has this id, so the answer is never cached. */
const NO_SCHEMA = 0;

/** Throws unless the registry answers. Returns how long to wait before asking again. */
export async function probeRegistry(registry: SchemaRegistry): Promise<number> {
  await registry.textOf(NO_SCHEMA).catch((error: unknown) => {
    if (error instanceof Unavailable) throw error;
  });
  return EVERY_MS;
}
