import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { NestFactory } from '@nestjs/core';
import { type RunningParticipant, Unavailable } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, expect, test, vi } from 'vitest';
import { folderWith, quadrille, ROOT } from '../../../packages/cli/test/quadrille.ts';
import { InvoicesController } from '../nest/invoices.controller.ts';
import { MAILER, SAGAS, SagasModule } from '../nest/sagas.module.ts';
import { billing, invoice } from '../src/billing.ts';
import { resultOf } from '../src/result.ts';

const HERE = join(import.meta.dirname, '..');
const box = await sandbox([billing], { partitions: 1 });
const mails: string[] = [];
const mailer = { send: async (to: string, subject: string) => void mails.push(`${subject} to ${to}`) };
const mailing = { module: class {}, providers: [{ provide: MAILER, useValue: mailer }], exports: [MAILER] };
const settings = {
  ...box.cluster,
  logger: pino({ level: 'silent' }),
  database: box.databaseUrl(billing),
  consumerGroup: `${box.prefix}billing`,
};
const app = await NestFactory.create(
  {
    module: class {},
    imports: [SagasModule.register(settings, [mailing])],
    controllers: [InvoicesController],
  },
  { logger: false, abortOnError: false },
);
await app.listen(0, '127.0.0.1');
const url = await app.getUrl();
const sagas = app.get<RunningParticipant>(SAGAS);
afterAll(() => app.close().finally(() => box.close()));

const send = (method: string, path: string, body: object) =>
  fetch(url + path, { method, body: JSON.stringify(body), headers: { 'content-type': 'application/json' } });
const issue = (id: string) => send('PUT', `/invoices/${id}`, { email: `${id}@example.com`, cents: 100 });
const pay = async (invoiceId: string, paymentId: string) =>
  expect((await send('POST', '/webhooks/payment', { invoiceId, paymentId })).status).toBe(204);
const result = async (id: string) => (await fetch(`${url}/invoices/${id}`)).json();
const toReturn = async (id: string) => {
  const sql = 'select id from payments where invoice_id = $1 and must_be_returned';
  return (await box.query(billing, sql, [id])).map((row) => row.id);
};
const hasten = (id: string, kind: string) =>
  box.until(`a task to ${kind}`, async () => {
    const sql = 'update quadrille.tasks set due_at = now() where saga_id = $1 and kind = $2 returning 1';
    return (await box.query(billing, sql, [id, kind])).length > 0;
  });

test('a request awaits the result, after a reminder and a webhook', async () => {
  await issue('usual');
  const awaited = result('usual');
  await hasten('usual', 'remind');
  await box.until('the reminder', () => mails.includes('Reminder to usual@example.com'));
  expect(await resultOf(sagas, 'usual', 1)).toMatchObject({ status: 202 });
  await pay('usual', 'a');
  expect(await awaited).toEqual({ state: 'paid', receipt: 'receipt-usual' });
  expect((await fetch(`${url}/invoices/absent`)).status).toBe(404);
});

test('a webhook may come early and twice, and only a second payment is returned', async () => {
  for (const paymentId of ['b', 'b', 'c']) await pay('early', paymentId);
  await issue('early');
  expect(await result('early')).toMatchObject({ state: 'paid' });
  expect(await toReturn('early')).toEqual(['c']);
});

test('a payment is returned if its invoice is void, or is never issued', async () => {
  await issue('void');
  await hasten('void', 'timeout');
  expect(await result('void')).toEqual({ state: 'void', reason: 'It was not paid in time.' });
  await pay('void', 'd');
  expect(await toReturn('void')).toEqual(['d']);

  await pay('stray', 'e');
  await hasten('stray', 'answer');
  await box.until('the stray payment', async () => (await toReturn('stray')).includes('e'));
});

test('an outage is a 503', async () => {
  vi.spyOn(sagas, 'transaction').mockRejectedValueOnce(new Unavailable('Postgres is down.'));
  expect((await issue('refused')).status).toBe(503);
});

test('a repository that has none of this code joins the flow', async () => {
  const devDependencies = { '@quadrille/core': '*', '@quadrille/cli': '*', '@quadrille/testing': '*' };
  const cwd = folderWith({ 'package.json': { devDependencies } });
  const run = async (...args: string[]) => {
    const { code, stdout, stderr } = await quadrille(args, { cwd, env: box.env(billing) });
    expect({ code, stdout, stderr }).toMatchObject({ code: 0 });
    return stdout;
  };
  writeFileSync(join(cwd, 'others.json'), await run('check', '--live', '--declarations'));
  writeFileSync(join(cwd, 'quadrille.config.json'), JSON.stringify({ declarations: ['others.json'] }));
  await run('new', 'ledger', '--join', 'invoice');
  expect(await run('check', 'ledger/src/participant.ts', '--live', '--against', 'live')).toContain('Passed');
});

test('the NestJS code compiles, the flow is proved, and its events are up to date', async () => {
  const tsc = promisify(execFile)(join(ROOT, 'node_modules/.bin/tsc'), ['-p', 'nest'], { cwd: HERE });
  expect((await tsc.catch((error) => error)).stdout).toBe('');
  expect(await quadrille(['check', '--strict'], { cwd: HERE })).toMatchObject({ code: 0 });
  expect(await quadrille(['generate', '--check'], { cwd: HERE })).toMatchObject({ code: 0 });
});

test('closing the application stops the participant', async () => {
  await issue('open');
  const waiting = sagas.waitForEnding(invoice, 'open');
  await app.close();
  expect(await waiting).toBeUndefined();
});
