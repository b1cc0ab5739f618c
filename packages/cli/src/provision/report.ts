import type { Provisioned } from '@quadrille/core';
import type { Provisioning } from '@quadrille/core/internal/provision';
import { count, inform, print } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';

type Result<Method extends keyof Provisioning> = Awaited<ReturnType<Provisioning[Method]>>;

export function printPlan({ topics, acls, toolAcls, subjects, sql }: Result<'plan'>): void {
  print('# Topics\n');
  printTable(
    ['TOPIC', 'PARTITIONS', 'REPLICAS', 'CONFIG'],
    topics.map(({ topic, partitions, replicationFactor, config }) => {
      const settings = Object.entries(config).map(([key, value]) => `${key}=${value}`);
      return [topic, partitions, replicationFactor, settings.join(' ')];
    }),
  );

  print("\n# ACLs, for each participant's principal\n");
  printTable(
    ['PARTICIPANT', 'OPERATION', 'RESOURCE', 'NAME'],
    acls.flatMap(({ participant, consumerGroup, read, write }) => [
      [participant, 'Read', 'Group', consumerGroup],
      ...read.map((topic) => [participant, 'Read', 'Topic', topic]),
      ...write.map((topic) => [participant, 'Write', 'Topic', topic]),
    ]),
  );

  print(
    '\n# ACLs, for the principals of the console, of the CLI, of "provision --verify" and of "provision"\n',
  );
  printTable(
    ['TOOL', 'OPERATION', 'RESOURCE', 'NAME', 'ONLY FOR'],
    toolAcls.map(({ tool, operation, resource, name, onlyFor = '' }) => [
      tool,
      operation,
      resource,
      name,
      onlyFor,
    ]),
  );

  print('\n# Subjects: register each text exactly as it stands, without its line break');
  for (const { subject, compatibility, schemas } of subjects) {
    print(`\n${subject} (${compatibility})\n${schemas.join('\n')}`);
  }

  for (const { participant, script } of sql) {
    print(`\n# SQL, for the empty database of ${participant}\n`);
    // The user's own files. Escaping their tabs and carriage returns would break them.
    process.stdout.write(script);
  }
}

export function printProvisioned({ topics, subjects, migrations, warnings = [] }: Provisioned): void {
  for (const warning of warnings) inform(`warning: ${warning}`);
  const lines = [
    ...topics.map((topic) => `Created the topic ${topic}`),
    ...subjects.map((subject) => `Set up the subject ${subject}`),
    ...migrations.map(({ participant, name }) => `Applied ${name} to the database of ${participant}`),
  ];
  print(lines.join('\n') || 'There was nothing to create.');
}

export function printMissing(missing: Result<'verify'>): void {
  if (missing.length === 0) return print('Nothing is missing. ACLs were not checked.');
  printTable(
    ['KIND', 'NAME', 'PROBLEM'],
    missing.map(({ kind, name, problem }) => [kind, name, problem]),
  );
  print(`\n${count(missing.length, 'problem')}. "quadrille provision --print" shows what is needed.`);
}
