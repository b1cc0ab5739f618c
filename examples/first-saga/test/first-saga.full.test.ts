import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const cwd = join(import.meta.dirname, '..');
const script = async (name: string) => (await promisify(execFile)('pnpm', ['-s', name], { cwd })).stdout;

test('one saga completes and one unwinds, as the docs show', async () => {
  const output = await script('start');
  expect(output.trim().split('\n')).toEqual([
    'ticket-A1 completed: ticket.requested → seat.held → wallet.charged → ticket.issued',
    'ticket-A2 cancelled: ticket.requested → seat.held → wallet.declined → seat.released → ticket.cancelled',
    'seats: [',
    "  { seat: 'A1', ticket_id: 'ticket-A1' },",
    "  { seat: 'A2', ticket_id: null }",
    ']',
    "wallets: [ { customer_id: 'customer-1', cents: '2000' } ]",
  ]);
  expect(readFileSync(join(cwd, '../../docs/first-saga.md'), 'utf8')).toContain(output);
}, 120_000);

test('it compiles against the built packages, its events are up to date, and its flow is proved', async () => {
  expect(await script('check')).toContain('Passed: 0 errors, 0 warnings.');
});
