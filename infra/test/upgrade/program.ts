import { all, type Duration, event, flow, participant, type Transaction } from '@quadrille/core';

// A program written against the first release, which ran it to make `fixture/`. Users cannot be asked to
// change theirs, so do not change this one. A saga's id says how it goes wrong while there is trouble.

const tripEvent = (name: string) =>
  event<{ cents: number }>(`trip.${name}`, {
    type: 'record',
    name,
    fields: [{ name: 'cents', type: 'int' }],
  });
export const Asked = tripEvent('asked');
export const Held = tripEvent('held');
export const Full = tripEvent('full');
export const Released = tripEvent('released');
export const Charged = tripEvent('charged');
export const Refunded = tripEvent('refunded');
export const Ticketed = tripEvent('ticketed');
export const Voided = tripEvent('voided');
export const Booked = tripEvent('booked');
export const Dropped = tripEvent('dropped');
export const Remarked = tripEvent('remarked');
const trip = flow('trip', { version: 1, starts: Asked, completes: Booked, cancels: Dropped });

/** The outside world. Its books are by idempotency key. */
export interface Bank {
  readonly asked: Record<string, string>;
  readonly charges: { key: string; sagaId: string; cents: number }[];
  readonly refunds: Record<string, string>;
}

export interface World {
  readonly trouble: boolean;
  readonly bank: Bank;
}

const migrations = new URL('migrations', import.meta.url);

async function write(tx: Transaction, sagaId: string, line: string) {
  await tx.query('insert into books (saga_id, line) values ($1, $2)', [sagaId, line]);
}

function failFor({ deps, sagaId }: { deps: World; sagaId: string }, ...sagaIds: string[]) {
  if (deps.trouble && sagaIds.includes(sagaId)) throw new Error(`Trouble with ${sagaId}`);
}

/** `patience` is both the deadline and the longest wait. */
export function programOf(patience: Duration = '1d') {
  const desk = participant<World>('desk', { migrations, publishes: [Remarked] });
  const origin = desk.origin(trip, {
    complete: {
      on: all({ charged: Charged, ticketed: Ticketed }),
      run: async ({ tx, sagaId }) => (await write(tx, sagaId, 'booked'), { cents: 0 }),
    },
    cancel: {
      on: [Full],
      deadline: patience,
      run: async ({ tx, sagaId, cause }) => (await write(tx, sagaId, `dropped by ${cause}`), { cents: 0 }),
    },
  });
  desk.step(trip, 'ticket', {
    on: all({ held: Held, charged: Charged }),
    succeeds: Ticketed,
    retry: [],
    async run({ tx, data, succeed, ...context }) {
      await write(tx, context.sagaId, `ticket for ${data.charged.cents}`);
      failFor(context, 'dead-letter');
      return succeed(data.held);
    },
    undo: { emits: Voided, run: async ({ tx, sagaId, done }) => (await write(tx, sagaId, 'void'), done) },
  });

  const supplier = participant<World>('supplier', { migrations });
  const hold = supplier.step(trip, 'hold', {
    on: Asked,
    succeeds: Held,
    refuses: Full,
    retry: ['30m'],
    async run({ tx, data, succeed, refuse, wait, ...context }) {
      const { sagaId } = context;
      await write(tx, sagaId, 'hold');
      failFor(context, 'retrying');
      if (sagaId === 'refused') return refuse(data);
      if (['waiting', 'timed-out', 'overdue', 'unsent-ending', 'reversing'].includes(sagaId)) return wait();
      return succeed(data, { keep: { seat: '7A' } });
    },
    timeout: { after: patience, run: ({ data, refuse }) => refuse(data) },
    abandon: ({ tx, sagaId }) => write(tx, sagaId, 'abandon'),
    undo: {
      emits: Released,
      async run({ tx, done, kept, ...context }) {
        await write(tx, context.sagaId, `release ${kept.seat}`);
        failFor(context, 'undo-retrying');
        return done;
      },
    },
    confirm: ({ tx, sagaId, kept }) => write(tx, sagaId, `confirm ${kept.seat}`),
  });
  supplier.step(trip, 'charge', {
    on: Asked,
    succeeds: Charged,
    retry: ['30m'],
    effect: {
      async call({ idempotencyKey: key, data, succeed, ...context }) {
        const { sagaId, deps } = context;
        deps.bank.asked[key] = sagaId;
        failFor(context, 'call-lost', 'undo-retrying');
        deps.bank.charges.push({ key, sagaId, cents: data.cents });
        failFor(context, 'reply-lost', 'owed-undo');
        return succeed(data);
      },
      async lookup({ idempotencyKey, succeed, ...context }) {
        failFor(context, 'call-lost', 'undo-retrying', 'reply-lost', 'owed-undo');
        const charge = context.deps.bank.charges.find(({ key }) => key === idempotencyKey);
        return charge && succeed({ cents: charge.cents });
      },
      async reverse({ idempotencyKey, ...context }) {
        context.deps.bank.refunds[idempotencyKey] = context.sagaId;
        failFor(context, 'reversing');
      },
      record: ({ tx, sagaId, done }) => write(tx, sagaId, `charge ${done.cents}`),
    },
    undo: {
      emits: Refunded,
      run: async ({ tx, sagaId, done }) => (await write(tx, sagaId, `refund ${done.cents}`), done),
    },
  });
  supplier.reaction('remark', {
    on: Remarked,
    retry: ['30m'],
    async run({ tx, data, ...context }) {
      await write(tx, context.sagaId, `remark ${data.cents}`);
      failFor(context, 'queued');
    },
  });
  return { desk, supplier, origin, hold };
}

export const { desk, supplier, origin, hold } = programOf();
