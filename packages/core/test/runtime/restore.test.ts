import { pino } from 'pino';
import { describe, it } from 'vitest';
import { definitionOf } from '../../src/declare/definition.ts';
import { participant, Unavailable } from '../../src/index.ts';
import { planProvisioning } from '../../src/provision/plan.ts';
import { otherClient } from '../kafka/harness.ts';
import { Cancelled, Completed, fail, jobFlow, Refused, Worked } from './fixture.ts';
import { originToRestore, OVERDUE } from './restored.ts';

const recovering = (app: { health(): { problems: readonly string[] } }) =>
  app.health().problems.some((problem) => problem.startsWith('recovering:'));

it("an origin's ACLs let it read its own endings", ({ expect }) => {
  const boss = participant('boss');
  const run = () => ({ n: 0 });
  boss.origin(jobFlow, { complete: { on: Worked, run }, cancel: { on: [], deadline: '1h', run } });
  const [access] = planProvisioning([definitionOf(boss)]).acls;
  expect(access?.read).toEqual(expect.arrayContaining([Completed.name, Cancelled.name]));
});

describe.concurrent("an origin's database", () => {
  it('that is restored takes the endings on the topics, and ends only the sagas that have none', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const before = await t.start();
    await t.begin(before, 'done', 'refused', 'asked', 'open');
    const restore = await t.dump();
    await t.begin(before, 'later-done', 'later-open');
    await t.complete('done', 'later-done');
    await t.box.send(Refused, 'refused', { n: 0 }, { ce_reason: 'No stock.' });
    await t.box.waitFor(Cancelled, 'refused');
    await t.cancel(before, 'asked');
    await t.settled(before);
    await before.stop();

    await restore(t.url, OVERDUE);
    // A handler that fails must not cost the saga its ending.
    t.endings.on('done', (_, call) => call < 4 && fail());
    const [app] = await Promise.all([t.start(), t.start()]);
    await t.box.waitFor(Cancelled, 'later-open');
    await t.settled(app);
    expect(await t.published()).toEqual([
      'asked job.cancelled',
      'done job.completed',
      'later-done job.completed',
      'later-open job.cancelled',
      'open job.cancelled',
      'refused job.cancelled',
    ]);
    expect(await t.marks()).toEqual([
      'asked request: Asked.',
      'done completed',
      'later-open unknown-saga: Its origin has no record of it.',
      'open deadline: It did not finish in time.',
      'refused event: No stock.',
    ]);
    const statusOf = (sagaId: string) => app.transaction((tx) => app.statusOf(tx, t.job, sagaId));
    expect(await Promise.all(['later-done', 'refused'].map(statusOf))).toEqual([
      { state: 'completed', data: { n: 0 } },
      { state: 'cancelled', data: { n: 0 }, reason: 'No stock.' },
    ]);
    expect(await t.begin(app, 'later-done')).toEqual([false]);
    expect(await t.cancel(app, 'later-done')).toBe('completed');
    expect((await t.box.notes()).find(({ type }) => type === 'origin-recovered')).toMatchObject({
      reason: 'replaced',
      adopted: 3,
      forgotten: 1,
    });
  });

  it('that is empty takes new sagas while Kafka is down, and ends none until it has read the topics, across a restart', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const before = await t.start();
    await t.begin(before, 'again', 'old');
    await t.complete('again', 'old');
    await before.stop();
    await t.box.sendRaw(Completed, { key: 'garbled', value: Buffer.from([0, 0x7f, 0xff, 0xff, 0xf0, 2]) });

    const empty = await t.box.createDatabase();
    t.broker.cut();
    await (await t.start(empty)).stop();
    const app = await t.start(empty);
    expect(app.health().problems).toContainEqual(
      expect.stringMatching(/^recovering: The database is new.*\. \w/),
    );
    expect(await t.begin(app, 'again', 'new')).toEqual([true, true]);
    await expect(t.cancel(app, 'again')).rejects.toBeInstanceOf(Unavailable);
    await expect(t.cancel(app, 'old')).rejects.toBeInstanceOf(Unavailable);
    await expect(app.transaction((tx) => app.statusOf(tx, t.job, 'old'))).rejects.toBeInstanceOf(Unavailable);
    await t.box.query(empty, OVERDUE);
    await t.box.until('the deadlines to be held', async () => {
      return (await t.box.query(empty, 'select from quadrille.tasks')).length === 2;
    });

    t.broker.restore();
    await t.settled(app, empty);
    expect(await t.published()).toEqual(['again job.completed', 'new job.cancelled', 'old job.completed']);
    expect(await app.transaction((tx) => app.statusOf(tx, t.job, 'garbled'))).toEqual({ state: 'completed' });
    expect(await t.marks(empty)).toEqual(['again completed', 'new deadline: It did not finish in time.']);
  });

  it('that is new warns of nothing', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const lines: { level: number; part?: string }[] = [];
    const logger = pino({}, { write: (line) => void lines.push(JSON.parse(line)) });
    await t.start(await t.box.createDatabase(), { logger });
    const levels = () => lines.filter(({ part }) => part === 'recovering').map(({ level }) => level);
    await t.box.until('the topics to be read', () => levels().length === 2);
    expect(levels()).toEqual([logger.levels.values.info, logger.levels.values.info]);
  });

  it('that is replaced under a running instance ends no saga twice', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const app = await t.start();
    await t.begin(app, 'done');
    const restore = await t.dump();
    await t.complete('done');
    await t.settled(app);
    // The restore may lose a deadlock to the instance's own statements.
    await t.box.until('the restore', () =>
      restore(t.url, OVERDUE).then(
        () => true,
        () => false,
      ),
    );
    expect(await t.cancel(app, 'done').catch(() => 'completed')).toBe('completed');
    await t.settled(app);
    expect([await t.published(), await t.marks()]).toEqual([['done job.completed'], ['done completed']]);
  });

  it('that is a copy of a template holds endings back, and the original, with Kafka down too, holds none', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const before = await t.start();
    await t.begin(before, 'job');
    await before.stop();
    const copy = await t.box.createDatabase();
    const [from, to] = [t.url, copy].map((url) => new URL(url).pathname.slice(1));
    const server = t.url.replace(/\w+$/, 'postgres');
    await t.box.query(server, `drop database ${to}`);
    await t.box.query(server, `create database ${to} template ${from}`);

    t.broker.cut();
    const [original, copied] = [await t.start(), await t.start(copy)];
    expect([recovering(original), recovering(copied)]).toEqual([false, true]);
    await expect(t.cancel(copied, 'job')).rejects.toBeInstanceOf(Unavailable);
    expect(await t.cancel(original, 'job')).toBe('cancelled');

    await t.box.query(t.url, 'select quadrille.begin_recovery()');
    await t.begin(original, 'held');
    await expect(t.cancel(original, 'held')).rejects.toBeInstanceOf(Unavailable);
  });

  it("sends the endings in a backup's outbox, unless the other ending has overtaken them", async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const first = await t.start();
    await t.begin(first, 'overtaken', 'unsent');
    await t.settled(first);
    const restoreOlder = await t.dump();
    t.broker.cut();
    await t.cancel(first, 'overtaken');
    await t.cancel(first, 'unsent');
    await first.stop();
    const restoreNewer = await t.dump();

    // The older backup is restored by mistake, and runs for a while.
    t.broker.restore();
    await restoreOlder();
    const second = await t.start();
    await t.complete('overtaken');
    await second.stop();
    await restoreNewer();
    t.broker.cut();
    const third = await t.start();
    t.broker.restore();
    await t.settled(third);
    expect(await t.published()).toEqual(['overtaken job.completed', 'unsent job.cancelled']);
    expect(await t.statuses()).toEqual(['overtaken completed', 'unsent cancelled']);
  });

  it('that went back with no trace is found out by the first event of a saga that it lacks', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const app = await t.start();
    await t.begin(app, 'lost');
    await t.complete('lost');
    await t.settled(app);
    await t.box.query(t.url, `delete from quadrille.states; update quadrille.recoveries set offsets = '{}'`);
    await t.box.send(Worked, 'lost', { n: 1 });
    const note = await t.box.until('the recovery', async () =>
      (await t.box.notes()).find(({ type }) => type === 'origin-recovered'),
    );
    await t.settled(app);
    expect(note).toMatchObject({ reason: 'behind', forgotten: 1 });
    expect(await t.published()).toEqual(['lost job.completed']);
  });

  it('that is upgraded holds nothing back, on a server that withholds part of its fingerprint too', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const role = `${new URL(t.url).pathname.slice(1)}_role`;
    const before = await t.start();
    await t.begin(before, 'job');
    await before.stop();
    await t.box.query(
      t.url,
      `drop table quadrille.recoveries; drop function quadrille.fingerprint, quadrille.begin_recovery;
       delete from quadrille.migrations where name like '%recoveries%'`,
    );
    t.broker.cut();
    expect(await t.cancel(await t.start(), 'job')).toBe('cancelled');

    const withheld = await t.box
      .query(
        t.url,
        `create role ${role}; grant usage on schema quadrille to ${role};
       revoke execute on function pg_control_system, pg_walfile_name from public; set local role ${role};
       do $$ begin raise exception '%', quadrille.fingerprint(); end $$`,
      )
      .catch((error: Error) => error.message);
    expect(withheld).toMatch(/^\/\/\d+\/\d+$/);
  });

  it.sequential('leaves to a person the sagas whose ending retention may have removed', async (context) => {
    const { expect } = context;
    const t = await originToRestore(context);
    const before = await t.start();
    await t.begin(before, 'ended', 'open');
    const restore = await t.dump();
    await t.complete('ended');
    await before.stop();
    const [admin, topic] = [await otherClient().admin(), t.box.cluster.topicFor(Completed.name)];
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '-1' }] });

    await restore(t.url, OVERDUE);
    const app = await t.start();
    await t.settled(app);
    const [ended, open] = [
      await t.bench.note('ended', 'dead-letter'),
      await t.bench.note('open', 'dead-letter'),
    ];
    expect([ended.cause.kind, open.cause.kind]).toEqual(['ending-unknown', 'ending-unknown']);
    await t.bench.command('discard', ended);
    await t.bench.command('redrive', open);
    await t.box.waitFor(Cancelled, 'open');
    await t.begin(app, 'new');
    await t.complete('new');
    expect(await t.published()).toEqual(['new job.completed', 'open job.cancelled']);
  });
});
