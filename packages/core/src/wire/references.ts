import { z } from 'zod';
import { definitionsIn, inlineTypes } from './avro/inline.ts';
import { UnreadableRecord } from './codec.ts';
import { type RegistryClient, subjectPath } from './registry-client.ts';
import { SchemaNotFound } from './registry-lag.ts';

/** A schema as the registry holds it. */
export const storedSchema = z.object({
  schema: z.string(),
  schemaType: z.string().nullish(),
  references: z.array(z.object({ subject: z.string(), version: z.number() })).nullish(),
});
type StoredSchema = z.infer<typeof storedSchema>;

/** The schema's text, with the types that it takes from other subjects written into it. Throws `UnreadableRecord`. */
export async function selfContained(client: RegistryClient, stored: StoredSchema): Promise<string> {
  if (!stored.references?.length) return stored.schema;
  // A map also visits what is added while it is being read, and takes each reference once.
  const schemas = new Map([['', stored]]);
  for (const { references } of schemas.values()) {
    for (const { subject, version } of references ?? []) {
      const label = `version ${version} of "${subject}"`;
      if (schemas.has(label)) continue;
      // Its owner may have deleted the version since.
      const found = await client.get(subjectPath(subject, `/versions/${version}?deleted=true`), storedSchema);
      if (!found) throw new SchemaNotFound(`The schema refers to ${label}, which the registry lacks.`);
      schemas.set(label, found);
    }
  }
  const [own, ...others] = [...schemas.values()].map(({ schema }) => parse(schema));
  const definitions = others.flatMap(definitionsIn);
  return JSON.stringify(inlineTypes(own, (wanted) => definitions.find(({ name }) => name === wanted)));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new UnreadableRecord('unknown-schema', 'The schema, or one that it refers to, is not Avro.', {
      cause,
    });
  }
}
