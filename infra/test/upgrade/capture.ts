import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { startConsole } from '@quadrille/console';
import { kafkaAdmin, kafkaTransport } from '@quadrille/core/internal';
import { sandbox } from '@quadrille/testing';
import { type Bank, desk, origin, programOf, Remarked, supplier } from './program.ts';

// Run by capture.sh, against a release: leaves a saga in every state, stops, and writes down what is stored.

// Stored causes would otherwise hold the paths of the machine that ran this.
Error.stackTraceLimit = 0;

const [release, folder] = process.argv.slice(2) as [string, string];
const logger = createRequire(join(release, 'packages/core/package.json'))('pino')({ level: 'silent' });
const bank: Bank = { asked: {}, charges: [], refunds: {} };
const deps = { trouble: true, bank };
const box = await sandbox([desk, supplier]);
const transport = kafkaTransport(box.cluster.kafka, logger);
const admin = kafkaAdmin(box.cluster.kafka, logger);
type Running = Awaited<ReturnType<typeof desk.start>>;

const begin = (app: Running, sagaId: string, at = origin) =>
  app.transaction((tx) => app.begin(tx, at, sagaId, { cents: 250 }));
const cancel = (app: Running, sagaId: string) =>
  app.transaction((tx) => app.cancel(tx, origin, sagaId, 'Plans changed.'));
const has = (who: { name: string }, rows: string, ...parameters: string[]) =>
  box.until(`${rows} ${parameters.join()}`, async () => {
    return (await box.query(who, `select from quadrille.${rows}`, parameters)).length > 0;
  });
const reaches = (sagaId: string, handler: string, status: string) =>
  has(
    ['trip', 'ticket'].includes(handler) ? desk : supplier,
    'states where saga_id = $1 and handler = $2 and status = $3',
    sagaId,
    handler,
    status,
  );
const fails = (sagaId: string, handler: string) =>
  has(supplier, 'tasks where saga_id = $1 and handler = $2 and cause is not null', sagaId, handler);
async function stopOncePublished(who: { name: string }, running: Running) {
  await box.until('the outbox', async () => !(await box.query(who, 'select from quadrille.outbox')).length);
  await running.stop();
}

async function leaveSagasInFlight(consoleDatabase: string) {
  // These two get a deadline and a timeout that will have passed by the time of the upgrade.
  const hurried = programOf('30m');
  let supply = await box.start(supplier, { deps });
  let app = await box.start(hurried.desk, { deps });
  await begin(app, 'overdue', hurried.origin);
  await Promise.all([reaches('overdue', 'hold', 'waiting'), reaches('overdue', 'ticket', 'idle')]);
  await Promise.all([app.stop(), supply.stop()]);
  supply = await box.start(hurried.supplier, { deps });
  app = await box.start(desk, { deps });
  await begin(app, 'timed-out');
  await Promise.all([reaches('timed-out', 'hold', 'waiting'), reaches('timed-out', 'ticket', 'idle')]);
  await supply.stop();
  supply = await box.start(supplier, { deps });

  const calling = ['call-lost', 'reply-lost', 'owed-undo', 'undo-retrying'];
  const halfJoined = ['waiting', 'unsent-ending', 'retrying', ...calling];
  for (const sagaId of ['completed', 'dead-letter', ...halfJoined]) await begin(app, sagaId);
  await reaches('completed', 'hold', 'confirmed');
  await has(desk, `tasks where status = 'dead'`);
  for (const sagaId of halfJoined) await reaches(sagaId, 'ticket', 'idle');
  for (const sagaId of calling) await fails(sagaId, 'charge');
  await fails('retrying', 'hold');
  for (const sagaId of ['owed-undo', 'undo-retrying']) await cancel(app, sagaId);
  await Promise.all([reaches('owed-undo', 'hold', 'undone'), fails('undo-retrying', 'hold')]);

  for (const cents of [1, 2, 3])
    await app.transaction((tx) => app.publish(tx, Remarked, 'queued', { cents }));
  await has(supplier, `tasks where status = 'queued' offset 1`);
  const handled = await box.send(Remarked, 'completed', { cents: 9 });
  await box.sendRaw(Remarked, { key: 'unreadable', value: Buffer.from('not Avro') });
  await Promise.all([has(supplier, `inbox where saga_id = 'completed'`), fails('unreadable', 'remark')]);

  // With the desk away, these are charged before anything can end them.
  await stopOncePublished(supplier, supply);
  for (const sagaId of ['refused', 'reversing']) await begin(app, sagaId);
  await stopOncePublished(desk, app);
  supply = await box.start(supplier, { deps });
  for (const sagaId of ['refused', 'reversing']) await reaches(sagaId, 'charge', 'done');
  await reaches('reversing', 'hold', 'waiting');
  app = await box.start(desk, { deps });
  await reaches('reversing', 'ticket', 'idle');
  await cancel(app, 'reversing');
  await Promise.all([reaches('refused', 'charge', 'undone'), fails('reversing', 'charge')]);
  await reaches('reversing', 'hold', 'blocked');
  await stopOncePublished(supplier, supply);

  const watching = await startConsole({ ...box.cluster, database: consoleDatabase, port: 0, logger });
  await box.until('the console', async () => {
    const overview = await (await fetch(`${watching.url}/api/overview`)).json();
    return overview.openDeadLetters === 2 && overview.tracker.behind === 0;
  });
  await watching.stop();

  await begin(app, 'unread');
  await box.sendRaw(Remarked, handled);
  await stopOncePublished(desk, app);
  // With no topics to send to, it keeps its events in the outbox.
  app = await box.start(desk, { deps, topicFor: (name) => `${box.prefix}nowhere.${name}` });
  await begin(app, 'unsent');
  await cancel(app, 'unsent-ending');
  await app.stop();
}

function dump(name: string, url: string) {
  const sql = execFileSync('pg_dump', ['--no-owner', '--rows-per-insert=1000', url], { encoding: 'utf8' });
  writeFileSync(join(folder, `${name}.sql`), sql.replaceAll(/^(--.*|\\.*|SET .*|)\n/gm, ''));
}

async function writeDown(consoleDatabase: string) {
  const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(box.prefix));
  const lines: string[] = [];
  for await (const batch of transport.read({ topics })) {
    for (const { key, value, headers, ...place } of batch) {
      const isJson = place.topic.includes('.quadrille.');
      const texts = Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, String(text)]));
      const body = isJson ? { json: String(value) } : { base64: value?.toString('base64') };
      lines.push(`${JSON.stringify({ ...place, key: String(key), headers: texts, ...body })}\n`);
    }
  }
  writeFileSync(join(folder, 'records.jsonl'), lines.join(''));

  const subjects = [];
  for (const topic of topics.filter((each) => !each.includes('.quadrille.'))) {
    const answer = await fetch(`${box.cluster.registry.url}/subjects/${topic}-value/versions/latest`);
    const { subject, id, schema } = await answer.json();
    subjects.push({ subject, id, schema });
  }
  const groups: Record<string, object[]> = {};
  for (const { name } of [desk, supplier]) {
    groups[name] = (await transport.offsets(topics, box.prefix + name)).flatMap(
      ({ topic, partition, committed: offset }) => (offset === undefined ? [] : { topic, partition, offset }),
    );
    dump(name, box.databaseUrl({ name }));
  }
  dump('console', consoleDatabase);
  const described = (await admin.describeTopics(topics)).map(({ topic, partitions, config }) => {
    return { topic, partitions, config: { 'cleanup.policy': config['cleanup.policy'] } };
  });
  const rest = { stoppedAt: new Date(), prefix: box.prefix, topics: described, subjects, groups, bank };
  writeFileSync(join(folder, 'cluster.json'), `${JSON.stringify(rest)}\n`);

  const replay = (...args: string[]) =>
    execFileSync(process.execPath, [join(release, 'packages/cli/bin/quadrille.js'), 'replay', ...args], {
      env: box.env(desk),
    });
  const exported = join(folder, 'export.jsonl');
  replay('--export', exported);
  writeFileSync(join(folder, 'export-printed.jsonl'), replay('--json', '--file', exported));
}

try {
  const consoleDatabase = await box.createDatabase();
  await leaveSagasInFlight(consoleDatabase);
  await writeDown(consoleDatabase);
} finally {
  await Promise.all([transport.close(), admin.close()]);
  await box.close();
}
