import { pino } from 'pino';
import { kafkaTransport } from '../kafka/transport.ts';
import { subjectOf } from '../wire/registry.ts';
import { isTrimmedCopy } from './evolution.ts';
import { type Servers, withAdmin } from './servers.ts';
import type { SubjectGap } from './subjects.ts';

/** Names the cause where a reader's trimmed schema became the subject's only version, and now keeps its writer out. */
export async function explainReaderFirst(gap: SubjectGap, servers: Servers): Promise<SubjectGap> {
  const [first, second] = gap.versions;
  if (!first || second || gap.problems.length === 0) return gap;
  if (!gap.unregistered.some((schema) => isTrimmedCopy(first.schema, schema))) return gap;
  // Otherwise the first version is a writer's, and the new one has gained a field with no default.
  if (!(await wasNeverWritten(gap.subject, servers))) return gap;
  const cause = `its topic has never had a record, so ${first.label} may have come from a service that only reads the event and was provisioned first. If so, delete the subject (DELETE /subjects/${gap.subject} at the registry) and provision again. Otherwise:`;
  return { ...gap, problems: [cause, ...gap.problems] };
}

async function wasNeverWritten(subject: string, servers: Servers): Promise<boolean> {
  const topics = await withAdmin(servers, (admin) => admin.listTopics());
  const topic = topics.find((each) => subjectOf(each) === subject);
  if (topic === undefined) return true;
  const transport = kafkaTransport(servers.kafka, pino({ enabled: false }), 'provision');
  try {
    return (await transport.offsets([topic])).every(({ end }) => end === 0);
  } finally {
    await transport.close();
  }
}
