import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { RunningParticipant, Transaction } from '@quadrille/core';
import type { Sandbox } from '@quadrille/testing';
import { quadrille } from '../quadrille.ts';
import { billing, book } from './bookings.ts';

export const MODULE = fileURLToPath(new URL('bookings.ts', import.meta.url));

export function commandIn(box: Sandbox, env: object = {}) {
  return (...args: string[]) => quadrille(args, { env: { ...box.env(billing), ...env } });
}

export function begin(desk: RunningParticipant<Transaction>, id: string, cents: number, way = 'cash') {
  return desk.transaction(async (tx) => {
    await tx.query('insert into ledger values ($1, $2)', [id, cents]);
    await desk.begin(tx, book, id, { cents, way });
  });
}

export function jsonLines(text: string) {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/** The address of a server that this test opened and closed again. */
export async function closedAddress() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return `127.0.0.1:${port}`;
}
