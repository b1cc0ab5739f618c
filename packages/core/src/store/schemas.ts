import type { Queryable } from '../database/session.ts';
import type { EventType } from '../declare/event.ts';
import { decode, schemaReference, schemaText } from '../wire/avro.ts';
import type { Encoded } from '../wire/codec.ts';

/** Event data inside a row's JSON: a schema's reference, and an Avro body in base64. */
export type Stored = readonly [schema: string, body: string];

export function toStored({ schema, body }: Encoded): Stored {
  return [schema, body.toString('base64')];
}

/** The schemas that wrote what is stored, including those of other releases of this participant. */
export class WriterSchemas {
  readonly #texts: Map<string, string>;

  constructor(events: Iterable<EventType>) {
    this.#texts = new Map([...events].map((event) => [schemaReference(event), schemaText(event)]));
  }

  async save(database: Queryable): Promise<void> {
    await database.query(
      'insert into quadrille.schemas select * from unnest($1::text[], $2::text[]) order by 1 on conflict do nothing',
      [[...this.#texts.keys()], [...this.#texts.values()]],
    );
  }

  /** Call this before `textOf` or `read`, with the references that they will be given. */
  async load(database: Queryable, references: Iterable<string>): Promise<void> {
    const missing = [...new Set(references)].filter((reference) => !this.#texts.has(reference));
    if (missing.length === 0) return;
    const rows = await database.query<{ reference: string; text: string }>(
      'select reference, text from quadrille.schemas where reference = any($1)',
      [missing],
    );
    for (const { reference, text } of rows) this.#texts.set(reference, text);
  }

  textOf(reference: string): string {
    const text = this.#texts.get(reference);
    if (text !== undefined) return text;
    throw new Error(`Schema ${reference} is missing from quadrille.schemas. Restore that table's rows.`);
  }

  read<Data>(event: EventType<Data>, [schema, body]: Stored): Data {
    return decode(event, this.textOf(schema), Buffer.from(body, 'base64'));
  }
}
