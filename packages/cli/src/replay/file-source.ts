import { statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { UnreadableRecord } from '@quadrille/core/internal/wire';
import { z } from 'zod';
import { messageOf, UsageError } from '../terminal/errors.ts';
import { inform, safe } from '../terminal/output.ts';
import type { Recorded } from '../topics/recorded.ts';
import { endLine, headerLine, recordLine, schemaLine, VERSION } from './export-format.ts';
import { type Selection, selects, type Source } from './selection.ts';

const anyLine = z.looseObject({ kind: z.string() });

/** An exported file, which stands in for both Kafka and the registry. */
export function fileSource(file: string): Source {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`There is no file ${file}. Check the path.`);
  }
  const schemas = new Map<number | string, string>();
  const unknownKinds = new Set<string>();
  const registry: SchemaRegistry = {
    idOf: () => Promise.reject(new Error('An export registers nothing.')),
    async textOf(id) {
      const text = schemas.get(id);
      if (text !== undefined) return text;
      throw new UnreadableRecord('unknown-schema', `The file has no schema with the id ${id}.`);
    },
  };
  const notAnExport = `${file} does not begin with the header of an export. It must be JSON Lines in UTF-8, as "quadrille replay --export" writes.`;

  async function* read(selection: Selection): AsyncGenerator<Recorded> {
    let [number, records, promised] = [0, 0, 0];
    let begun = false;
    const parse = <Line>(shape: z.ZodType<Line>, line: () => unknown): Line => {
      try {
        return shape.parse(line());
      } catch (cause) {
        const why = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
        throw new UsageError(
          begun ? `Line ${number} of ${file} is damaged. Mend or remove it:\n${why}` : notAnExport,
          { cause },
        );
      }
    };

    const handle = await open(file);
    try {
      for await (const text of handle.readLines()) {
        number++;
        if (!text.trim()) continue;
        const line = parse(anyLine, () => JSON.parse(text.trim()));
        if (!begun || line.kind === 'header') {
          const { version } = parse(headerLine, () => line);
          if (version > VERSION)
            throw new UsageError(`${file} is of format version ${version}. Upgrade quadrille to read it.`);
          begun = true;
        } else if (line.kind === 'schema' || line.kind === 'schema-by-guid') {
          const { id, schema } = parse(schemaLine, () => line);
          if ((schemas.get(id) ?? schema) !== schema) {
            throw new UsageError(
              `Line ${number} of ${file} gives the id ${id} a second schema. Keep exports of different registries apart.`,
            );
          }
          schemas.set(id, schema);
        } else if (line.kind === 'event' || line.kind === 'note') {
          const entry = parse(recordLine, () => line);
          records++;
          if (selects(selection, entry)) yield entry;
        } else if (line.kind === 'end') promised += parse(endLine, () => line).records;
        else if (!unknownKinds.has(line.kind)) {
          unknownKinds.add(line.kind);
          inform(
            safe(
              `warning: line ${number} of ${file} is of the unknown kind "${line.kind}". Such lines are skipped.`,
            ),
          );
        }
      }
    } finally {
      await handle.close();
    }
    if (!begun) throw new UsageError(notAnExport);
    if (records !== promised)
      inform(`warning: ${file} was cut short or edited: its records do not add up to its "end" line.`);
  }
  return { registry, read };
}
