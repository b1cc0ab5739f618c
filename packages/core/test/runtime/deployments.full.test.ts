import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { benchOf, Cancelled, fail, Started, Undone, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

/** Starts PgBouncer in transaction mode, with fewer server connections than its clients will open. */
async function pgBouncer(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  probe.close();
  const folder = await mkdtemp(join(tmpdir(), 'pgbouncer-'));
  await chmod(folder, 0o755);
  const settings = [
    '[databases]',
    `* = host=${target.hostname} port=${target.port} user=${target.username} password=${target.password}`,
    '[pgbouncer]',
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
    'auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1',
  ];
  await writeFile(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const asUser = process.getuid?.() === 0 ? ['-u', 'nobody'] : [];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('pgbouncer', [...asUser, join(folder, 'pgbouncer.ini')], { stdio: 'ignore', env });
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await rm(folder, { recursive: true });
  });
  await once(child, 'spawn');
  return Object.assign(target, { hostname: '127.0.0.1', port: String(port) }).href;
}

describe('behind PgBouncer in transaction mode', () => {
  const { worker, runs } = workerOf({ retry: ['10ms'] });
  const t = benchOf([worker], undefined, 2);

  it('two instances migrate, run, retry, undo and publish', async () => {
    const direct = await t.box.createDatabase();
    const database = await pgBouncer(direct);
    const instances = await Promise.all(
      [true, false].map((groupCommit) => t.box.start(worker, { database, groupCommit })),
    );
    const ids = Array.from({ length: 100 }, (_, index) => `saga-${index}`);
    runs.on('saga-0', (_, call) => call === 1 && fail());
    await Promise.all(ids.map((id) => t.box.send(Started, id, { n: 1 })));
    const sagasWith = async (event: typeof Worked) =>
      new Set((await t.box.eventsOf(event)).map(({ sagaId }) => sagaId)).size;
    await t.box.until('every step', async () => (await sagasWith(Worked)) === ids.length);
    await Promise.all(ids.map((id) => t.box.send(Cancelled, id, { n: 0 })));
    await t.box.until('every undo', async () => (await sagasWith(Undone)) === ids.length);
    await Promise.all(instances.map((instance) => instance.stop()));
    expect(await t.box.query(direct, 'select what, count(*)::int from marks group by 1 order by 1')).toEqual([
      { what: 'run 1', count: 100 },
      { what: 'undo 1 2', count: 100 },
    ]);
  });
});

describe('on a listener with TLS and SASL', () => {
  const { worker } = workerOf();
  const t = benchOf([worker]);

  it('a participant works with the right password, and says what is wrong with another', async () => {
    const kafka = await t.box.stack.secureKafka();
    const wrong = await t.box.start(worker, {
      kafka: { ...kafka, sasl: { ...kafka.sasl!, password: 'wrong' } },
    });
    await t.box.until('the refusal', () =>
      wrong.health().problems.some((problem) => /authentication/i.test(problem)),
    );
    await wrong.stop();
    await t.box.start(worker, { kafka });
    await t.box.send(Started, 'secure', { n: 1 });
    expect((await t.box.waitFor(Worked, 'secure')).data).toEqual({ n: 1 });
  });
});
