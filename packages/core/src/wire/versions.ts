import { z } from 'zod';
import { storedSchema } from './references.ts';
import { type RegistryClient, subjectPath } from './registry-client.ts';

const subjectVersion = storedSchema.extend({
  id: z.int32(),
  subject: z.string().nullish(),
  version: z.number().nullish(),
});
export type SubjectVersion = z.infer<typeof subjectVersion>;

/** The subject's version with this text. The registry also matches one that takes its types from references. */
export async function findText(
  client: RegistryClient,
  subject: string,
  schema: string,
): Promise<SubjectVersion | undefined> {
  // Not every registry repeats the text.
  const answer = subjectVersion.extend({ schema: z.string().default(schema) });
  return ifOurs(
    client,
    await client.ask({ method: 'POST', path: subjectPath(subject), body: { schema } }, answer),
  );
}

export async function findVersion(
  client: RegistryClient,
  subject: string,
  version: number | 'latest',
): Promise<SubjectVersion | undefined> {
  return ifOurs(client, await client.get(subjectPath(subject, `/versions/${version}`), subjectVersion));
}

/**
 * Where a subject lacks what is asked for, Confluent's registry answers from its namesake in any other context, as
 * `:.context:subject`. Each context numbers its schemas itself, so readers would find another schema under that
 * id, or none. A URL that leads into a context gives such names too, so the id is put to a reader's test.
 */
async function ifOurs(
  client: RegistryClient,
  found: SubjectVersion | undefined,
): Promise<SubjectVersion | undefined> {
  if (!found?.subject?.startsWith(':.')) return found;
  const read = await client.get(`/schemas/ids/${found.id}`, storedSchema);
  const isSame = read?.schema === found.schema && referencesOf(read) === referencesOf(found);
  return isSame ? found : undefined;
}

function referencesOf({ references }: z.infer<typeof storedSchema>): string {
  return JSON.stringify(references ?? []);
}
