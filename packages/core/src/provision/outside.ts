import type { Definition } from '../declare/definition.ts';
import { isJson, type OutsideEvent, outsideEventsOf } from '../declare/outside-event.ts';
import { schemaText } from '../wire/avro.ts';
import type { RegistryClient } from '../wire/registry-client.ts';
import type { Servers } from './servers.ts';
import { readingGap, type SubjectGap } from './subjects.ts';

function outsideEventsIn(definitions: readonly Definition[]): OutsideEvent[] {
  return definitions.flatMap(({ handlers }) => [...handlers.values()].flatMap(outsideEventsOf));
}

/** The topics of outside events. They are their owners' to create. */
export function outsideTopics(
  definitions: readonly Definition[],
  { topicFor = (name) => name }: Pick<Servers, 'topicFor'>,
): string[] {
  return [...new Set(outsideEventsIn(definitions).map(({ name }) => topicFor(name)))];
}

/** Whether outside events in Avro can be read, as far as their topics' subjects tell. Only reads. */
export async function outsideGaps(
  client: RegistryClient,
  definitions: readonly Definition[],
  { topicFor = (name) => name }: Servers,
): Promise<SubjectGap[]> {
  const gaps: SubjectGap[] = [];
  for (const { name, outside } of new Set(outsideEventsIn(definitions))) {
    for (const [part, format] of [
      ['value', outside.data],
      ['key', outside.key],
    ] as const) {
      if (format && !isJson(format))
        gaps.push(await readingGap(client, `${topicFor(name)}-${part}`, schemaText(format)));
    }
  }
  return gaps;
}
