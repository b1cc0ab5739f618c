import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { kafkaAdmin, type TopicSpec } from '../../../packages/core/src/kafka/admin.ts';
import type { Bank } from './program.ts';

interface Captured {
  stoppedAt: string;
  prefix: string;
  topics: TopicSpec[];
  subjects: { subject: string; id: number; schema: string }[];
  groups: Record<string, { topic: string; partition: number; offset: number }[]>;
  bank: Bank;
}

export const fixture = (name: string) => fileURLToPath(new URL(`fixture/${name}`, import.meta.url));
export const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/**
 * Puts what the release left onto the servers, as if it had stopped an hour ago. Only three things are
 * changed: the topics' prefix, the schema ids, which a registry chooses, and the times in Quadrille's tables.
 */
export async function restore(box: Sandbox) {
  const { prefix }: Captured = JSON.parse(readFileSync(fixture('cluster.json'), 'utf8'));
  const read = (name: string) => readFileSync(fixture(name), 'utf8').replaceAll(prefix, box.prefix);
  const { stoppedAt, topics, subjects, groups, bank }: Captured = JSON.parse(read('cluster.json'));

  /** From the first five bytes of a value to their replacement, in hex. */
  const frames = new Map<string, string>();
  const frameOf = (id: number) => id.toString(16).padStart(10, '0');
  for (const { subject, id, schema } of subjects) {
    const answer = await fetch(`${box.cluster.registry.url}/subjects/${subject}/versions`, {
      method: 'POST',
      headers: { 'content-type': 'application/vnd.schemaregistry.v1+json' },
      body: JSON.stringify({ schema }),
    });
    frames.set(frameOf(id), frameOf(((await answer.json()) as { id: number }).id));
  }

  const admin = kafkaAdmin(box.cluster.kafka, pino({ level: 'silent' }));
  try {
    await admin.createTopics(topics);
    const records = jsonLines(read('records.jsonl'));
    for (const { topic } of topics) {
      // Keys choose the same partitions as before, so each record gets its old offset.
      const ofTopic = records
        .filter((record) => record.topic === topic)
        .map(({ key, headers, json, base64 }) => {
          const value = json ? Buffer.from(json) : Buffer.from(base64, 'base64');
          value.write(frames.get(value.toString('hex', 0, 5)) ?? '', 'hex');
          return { key, headers, value };
        });
      if (ofTopic.length > 0) await box.sendRaw(topic.slice(box.prefix.length), ...ofTopic);
    }
    for (const [name, offsets] of Object.entries(groups))
      await admin.setGroupOffsets(box.prefix + name, offsets);
  } finally {
    await admin.close();
  }

  async function database(name: string, table: string, framed: string) {
    const url = await box.createDatabase();
    await box.query(url, read(`${name}.sql`));
    await box.query(
      url,
      `update ${table} set ${framed} = overlay(${framed} placing decode(frames.new, 'hex') from 1)
       from json_each_text($1) as frames (old, new) where substr(${framed}, 1, 5) = decode(frames.old, 'hex')`,
      [JSON.stringify(Object.fromEntries(frames))],
    );
    const times = await box.query<{ table_name: string; column_name: string }>(
      url,
      `select table_name, column_name from information_schema.columns
       where table_schema = 'quadrille' and udt_name = 'timestamptz' and column_name <> 'saga_start'`,
    );
    const shift = `now() - interval '1 hour' - '${stoppedAt}'`;
    const updates = times.map(
      ({ table_name, column_name }) =>
        `update quadrille.${table_name} set ${column_name} = ${column_name} + (${shift});`,
    );
    await box.query(url, updates.join(''));
    return url;
  }
  const [desk, supplier, console] = await Promise.all([
    database('desk', 'quadrille.tasks', 'value'),
    database('supplier', 'quadrille.tasks', 'value'),
    database('console', 'console.records', 'payload'),
  ]);
  return { bank, databases: { desk, supplier, console } };
}
