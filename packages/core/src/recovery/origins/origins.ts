import type { AnyOriginHandler } from '../../declare/definition.ts';
import { choreographedOrigin } from './choreographed.ts';
import { plannedOrigin } from './planned.ts';
import type { Recoverable } from './recoverable.ts';

export function recoverableOf(origin: AnyOriginHandler): Recoverable {
  return origin.kind === 'plan' ? plannedOrigin(origin) : choreographedOrigin(origin);
}
