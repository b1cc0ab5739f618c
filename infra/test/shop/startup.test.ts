import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sparePort } from '../../src/shop/ports.ts';
import { ServiceProcess } from '../../src/shop/service-process.ts';
import { scriptOf } from '../../src/shop/services.ts';

test('wrong configuration ends a service at once, with every problem and no secret', async () => {
  const env = { DATABASE_URL: 'mysql://root:hunter2@127.0.0.1/db', GATEWAY_URL: 'nonsense', PORT: '0' };
  const [status, message] = await new Promise<[unknown, string]>((resolve) =>
    execFile(process.execPath, [scriptOf('payment')], { env }, (error, _out, err) =>
      resolve([error?.code, err]),
    ),
  );
  expect(status).toBe(1);
  expect(message.match(/^ {2}\w+/gm)?.map((name) => name.trim())).toEqual([
    'KAFKA_BROKERS',
    'SCHEMA_REGISTRY_URL',
    'DATABASE_URL',
    'GATEWAY_URL',
  ]);
  expect(message).not.toContain('hunter2');
});

test('a service answers while it waits for its database, and can be stopped there', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'startup-'));
  const nowhere = `127.0.0.1:${await sparePort()}`;
  const service = new ServiceProcess({
    name: 'points',
    command: [scriptOf('points')],
    port: await sparePort(),
    env: {
      DATABASE_URL: `postgres://${nowhere}/db`,
      KAFKA_BROKERS: nowhere,
      SCHEMA_REGISTRY_URL: `http://${nowhere}`,
    },
    logFile: join(folder, 'log'),
  });
  onTestFinished(() => service.stop('SIGKILL').then(() => rm(folder, { recursive: true })));
  await service.spawn();
  await expect.poll(() => service.problem(), { timeout: 30_000 }).toContain('waiting for the database');
  expect((await fetch(`${service.url}/healthz`)).status).toBe(200);
  const refused = await fetch(`${service.url}/points/customer-1`);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1']);
  expect(await service.stop()).toBe(0);
});
