import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { UnreadableRecord } from '@quadrille/core/internal/wire';

/** Gives each schema an id when it is first asked about. */
export function memoryRegistry(): SchemaRegistry {
  const texts: string[] = [];
  return {
    async idOf(_subject, schemaText) {
      return texts.indexOf(schemaText) + 1 || texts.push(schemaText);
    },
    async textOf(id) {
      const text = texts[Number(id) - 1];
      if (text !== undefined) return text;
      throw new UnreadableRecord('unknown-schema', `The registry has no schema with the id ${id}.`);
    },
  };
}
