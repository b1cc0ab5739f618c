import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findTools } from '../../../testing/src/stack/local/tools.ts';
import { originToRestore, run } from './restored.ts';

/** Postgres servers of the test's own, which take turns on one port, as they would behind one name. */
async function servers() {
  const bin = dirname((await findTools(process.env)).tools.initdb);
  const cwd = mkdtempSync(join(tmpdir(), 'failover-'));
  chmodSync(cwd, 0o777);
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
  const shell = (script: string) =>
    run('sh', ['-ec', script], { cwd, env: { PATH: `${bin}:${process.env.PATH}` }, ...user });
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  let current = '';
  const stop = () => shell(`pg_ctl stop -D ${current} -m immediate`);
  async function switchTo(name: string, settings = '') {
    if (current) await stop();
    current = name;
    await shell(`pg_ctl start -D ${name} -l log -o "-h 127.0.0.1 -p ${port} -k '' -c fsync=off ${settings}"`);
  }
  onTestFinished(async () => {
    await stop().finally(() => rmSync(cwd, { recursive: true }));
  });
  const connection = `-h 127.0.0.1 -p ${port} -U postgres`;
  await shell('initdb -D primary -U postgres --auth=trust --no-sync');
  await switchTo('primary');
  await shell(`createuser ${connection} app; createdb ${connection} -O app app`);
  return {
    url: `postgres://app@127.0.0.1:${port}/app`,
    shell,
    switchTo,
    backUp: (name: string) => shell(`pg_basebackup ${connection} -D ${name} -c fast --no-sync`),
  };
}

test('an origin with no superuser rights outlives a crash, a failover that loses commits, a restore to a point in time, and a snapshot', async (context) => {
  const postgres = await servers();
  const { url } = postgres;
  const t = await originToRestore(context);
  const app = await t.start(url);
  const reasons = async () => {
    const notes = new Map((await t.box.notes()).map((note) => [note.id, note]));
    return [...notes.values()].flatMap((note) => (note.type === 'origin-recovered' ? [note.reason] : []));
  };
  const cancelled = (sagaId: string) => t.box.until('an answer', () => t.cancel(app, sagaId).catch(() => ''));
  async function loseEndingOf(sagaId: string) {
    await t.begin(app, sagaId);
    await t.settled(app, url);
    await postgres.backUp(sagaId);
    await t.complete(sagaId);
    await t.settled(app, url);
  }

  await t.begin(app, 'crash');
  await postgres.switchTo('primary');
  expect(await cancelled('crash')).toBe('cancelled');
  expect(await reasons()).toEqual([]);

  await loseEndingOf('standby');
  await postgres.shell('touch standby/standby.signal');
  await postgres.switchTo('standby');
  await postgres.shell('pg_ctl promote -D standby');
  expect(await cancelled('standby')).toBe('completed');

  await loseEndingOf('point');
  await postgres.shell('touch point/recovery.signal');
  await postgres.switchTo(
    'point',
    '-c restore_command=false -c recovery_target=immediate -c recovery_target_action=promote',
  );
  expect(await cancelled('point')).toBe('completed');

  await loseEndingOf('snapshot');
  await postgres.switchTo('snapshot');
  await t.box.query(url, 'select quadrille.begin_recovery()');
  expect(await cancelled('snapshot')).toBe('completed');

  await t.settled(app, url);
  expect(await reasons()).toEqual(['replaced', 'replaced', 'requested']);
  expect(await t.published()).toEqual([
    'crash job.cancelled',
    'point job.completed',
    'snapshot job.completed',
    'standby job.completed',
  ]);
  expect(await t.marks(url)).toEqual([
    'crash request: Asked.',
    'point completed',
    'snapshot completed',
    'standby completed',
  ]);
}, 180_000);
