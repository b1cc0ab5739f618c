import type { RunningParticipant } from '@quadrille/core';
import { invoice } from './billing.ts';

export interface Reply {
  readonly status: number;
  readonly body: object;
}

export async function resultOf(sagas: RunningParticipant, id: string, waitMs: number): Promise<Reply> {
  let saga = await sagas.transaction((tx) => sagas.statusOf(tx, invoice, id));
  if (saga.state === 'running') {
    await sagas.waitForEnding(invoice, id, AbortSignal.timeout(waitMs));
    saga = await sagas.transaction((tx) => sagas.statusOf(tx, invoice, id));
  }
  switch (saga.state) {
    case 'unknown':
      return { status: 404, body: { message: 'There is no such invoice.' } };
    case 'running':
      return { status: 202, body: { state: 'open' } };
    case 'completed':
      return { status: 200, body: { state: 'paid', receipt: saga.data?.receipt } };
    case 'cancelled':
      return { status: 200, body: { state: 'void', reason: saga.reason } };
  }
}
