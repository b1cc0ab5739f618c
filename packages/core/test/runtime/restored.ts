import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type Sandbox, sandbox } from '@quadrille/testing';
import type { TestContext } from 'vitest';
import { participant, type RunningParticipant, type Transaction } from '../../src/index.ts';
import { kafkaThrough } from '../../src/kafka/client/sockets.ts';
import { tcpProxy } from '../support/tcp-proxy.ts';
import {
  Bench,
  Cancelled,
  Completed,
  jobFlow,
  migrations,
  Refused,
  Script,
  Worked,
  write,
} from './fixture.ts';

export const run = promisify(execFile);

/** An origin whose database a test replaces. No step runs: the test sends their events. */
export async function originToRestore({ onTestFinished }: TestContext) {
  const endings = new Script<Transaction>();
  const boss = participant('boss', { migrations });
  const job = boss.origin(jobFlow, {
    retry: ['50ms'],
    complete: {
      on: Worked,
      async run({ tx, sagaId }) {
        await endings.play(sagaId, tx);
        await write(tx, sagaId, 'completed');
        return { n: 0 };
      },
    },
    cancel: {
      on: [Refused],
      deadline: '1h',
      run: ({ tx, sagaId, cause, reason }) => write(tx, sagaId, `${cause}: ${reason}`).then(() => ({ n: 0 })),
    },
  });
  const box: Sandbox = await sandbox([boss], { partitions: 1 });
  const broker = await tcpProxy(box.cluster.kafka.brokers[0]!);
  onTestFinished(() => box.close().finally(() => broker.close()));
  const url = box.databaseUrl(boss);
  type App = RunningParticipant<Transaction>;

  const column = async (database: string, sql: string) =>
    (await box.query<{ line: string }>(database, sql)).map(({ line }) => line).toSorted();
  return {
    box,
    bench: Object.assign(new Bench(), { box }),
    boss,
    job,
    url,
    broker,
    endings,
    start: (database = url, more = {}) =>
      box.start(boss, {
        ...more,
        database,
        groupCommit: true,
        kafka: kafkaThrough(box.cluster.kafka, broker),
      }),
    begin: (app: App, ...ids: string[]) =>
      app.transaction((tx) =>
        app.beginMany(
          tx,
          job,
          ids.map((sagaId) => ({ sagaId, data: { n: 1 } })),
        ),
      ),
    cancel: (app: App, sagaId: string) => app.transaction((tx) => app.cancel(tx, job, sagaId, 'Asked.')),
    async complete(...ids: string[]) {
      for (const sagaId of ids) await box.send(Worked, sagaId, { n: 1 });
      for (const sagaId of ids) await box.waitFor(Completed, sagaId);
    },
    /** Takes a dump now, and returns what restores it. */
    async dump() {
      const { stdout } = await run('pg_dump', ['--clean', '--if-exists', url]);
      return async (database = url, then = '') => {
        const restoring = run('psql', ['-q', '-1', '-v', 'ON_ERROR_STOP=1', '-f', '-', database]);
        restoring.child.stdin!.end(stdout + then);
        await restoring;
      };
    },
    /** Every ending on the topics. One that was sent again under its id counts once. */
    async published() {
      const events = [...(await box.eventsOf(Completed)), ...(await box.eventsOf(Cancelled))];
      return [...new Map(events.map((e) => [e.id, `${e.sagaId} ${e.type}`])).values()].toSorted();
    },
    statuses: (database = url) =>
      column(database, `select saga_id || ' ' || status as line from quadrille.states`),
    marks: (database = url) => column(database, `select saga_id || ' ' || what as line from marks`),
    /** Waits until the origin is ready and has nothing left to do. */
    settled: (app: App, database = url) =>
      box.until('the origin to settle', async () => {
        const work = await box.query(
          database,
          `select from quadrille.tasks where status in ('pending', 'queued') union all select from quadrille.outbox
           union all select from quadrille.states where deadline < now()
           union all select from quadrille.recoveries
           where began_at is not null or fingerprint is distinct from quadrille.fingerprint()`,
        );
        return work.length === 0 && app.health().ready;
      }),
  };
}

export const OVERDUE = `update quadrille.states set deadline = now() - interval '1 s' where deadline is not null;`;
