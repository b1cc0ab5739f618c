import type { EventType } from '@quadrille/core';
import { decode, encode, schemaText } from '@quadrille/core/internal';

/** Event data after a trip through its schema, which fills in the defaults. */
export function asReceived(event: EventType, data: unknown): unknown {
  return decode(event, schemaText(event), encode(event, data).body);
}
