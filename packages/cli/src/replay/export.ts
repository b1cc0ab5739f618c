import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { withCleanup } from '../terminal/cleanup.ts';
import { messageOf, UsageError } from '../terminal/errors.ts';
import { withProgress } from '../terminal/progress.ts';
import { payloadOf } from '../topics/payloads.ts';
import { isNote } from '../topics/recorded.ts';
import { FORMAT, toLine, toRecordLine, VERSION } from './export-format.ts';
import type { Selection, Source } from './selection.ts';

/** Writes the selection with its schemas and journal notes, whole or not at all. Returns the number of events. */
export async function exportTo(file: string, source: Source, selection: Selection): Promise<number> {
  if (existsSync(file)) throw new UsageError(`${file} exists. Remove it, or choose another name.`);
  const written = new Set<number | string>();
  const unwritten: string[] = [];
  const registry: SchemaRegistry = {
    ...source.registry,
    async textOf(id) {
      const schema = await source.registry.textOf(id);
      if (!written.has(id))
        unwritten.push(toLine({ kind: typeof id === 'number' ? 'schema' : 'schema-by-guid', id, schema }));
      written.add(id);
      return schema;
    },
  };

  let events = 0;
  async function* lines(): AsyncGenerator<string> {
    yield toLine({ kind: 'header', format: FORMAT, version: VERSION, exportedAt: new Date() });
    let records = 0;
    for await (const entry of withProgress('Records exported', source.read({ ...selection, notes: true }))) {
      const payload = isNote(entry) ? undefined : await payloadOf(registry, entry.record);
      yield unwritten.splice(0).join('') + toLine({ ...toRecordLine(entry), ...payload });
      records++;
      if (payload) events++;
    }
    yield toLine({ kind: 'end', records });
  }

  const partial = `${file}.${process.pid}.partial`;
  await withCleanup(
    () => rm(partial, { force: true }),
    async () => {
      await pipeline(lines, createWriteStream(partial, { flush: true })).catch((cause: unknown) => {
        if (cause instanceof UsageError) throw cause;
        throw new Error(`${file} was not written: ${messageOf(cause)}`, { cause });
      });
      if (events > 0) await rename(partial, file);
    },
  );
  return events;
}
