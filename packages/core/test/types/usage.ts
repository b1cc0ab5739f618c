// Compiled, never run. Each expected error is a mistake that the types must catch.
import { all, command, type DatabaseAdapter, event, flow, participant, since } from '../../src/index.ts';

const schema = { type: 'record', name: 'Any', fields: [] } as const;
const Asked = event<{ seats: number; cabin: 'economy' | 'business' }>('asked', schema);
const Quoted = event<{ cents: number }>('quoted', schema);
const Booked = event<{ cabin: 'economy' | 'business' }>('booked', schema);
const Full = event<{ reason: 'FULL' }>('full', schema);
const Freed = event<{ code: string }>('freed', schema);
const trip = flow('trip', { version: 2, starts: Asked, completes: Booked, cancels: Full });
const cluster = { kafka: { brokers: [] }, registry: { url: '' } };

const airline = participant<{ prefix: string }>('airline');
const book = airline.step(trip, 'book', {
  on: all({ asked: Asked, quoted: since(2, Quoted) }),
  succeeds: Booked,
  refuses: Full,
  run({ data, deps, succeed, refuse, wait }) {
    // @ts-expect-error Older sagas have no quote.
    if (data.quoted.cents > 0) return wait();
    return data.asked.seats > 9
      ? refuse({ reason: 'FULL' })
      : succeed({ cabin: 'economy' }, { keep: { code: deps.prefix } });
  },
  undo: { emits: Freed, run: ({ kept }) => ({ code: kept.code }) },
  // @ts-expect-error `kept` has the type that `succeed` was given.
  confirm: ({ kept }) => kept.missing,
});
airline.step(trip, 'wrong', {
  on: Asked,
  succeeds: Booked,
  // @ts-expect-error The data must fit the success event.
  run: ({ succeed }) => succeed({ cabin: 'first' }),
});
// @ts-expect-error A step with no `refuses` cannot refuse.
airline.step(trip, 'wrong', { on: Asked, succeeds: Booked, run: ({ refuse }) => refuse({ reason: 'FULL' }) });
const origin = airline.origin(trip, {
  complete: { on: Quoted, run: () => ({ cabin: 'economy' }) },
  // @ts-expect-error A deadline is required.
  cancel: { on: [], run: () => ({ reason: 'FULL' }) },
});

// @ts-expect-error This participant needs `deps`.
await airline.start({ ...cluster, database: '' });
const running = await airline.start({ ...cluster, database: '', deps: { prefix: 'Q' } });
await running.transaction(async (tx) => {
  await running.resolve(tx, book, 'id', ({ data, succeed }) => succeed(data.asked, { keep: { code: '' } }));
  const status = await running.statusOf(tx, origin, 'id');
  if (status.state === 'completed') status.data?.cabin satisfies 'economy' | 'business' | undefined;
  // @ts-expect-error Each ending has the data of its own event.
  if (status.state === 'cancelled') status.data?.cabin satisfies unknown;
  // @ts-expect-error The data must fit the flow's start event.
  await running.begin(tx, origin, 'id', { cents: 1 });
});

declare const adapter: DatabaseAdapter<{ orm: true }>;
const embedded = participant<undefined, { orm: true }>('embedded');
await embedded.start({ ...cluster, database: adapter });
// @ts-expect-error A URL cannot give handlers an ORM's transaction.
await embedded.start({ ...cluster, database: 'postgres://' });

// Literals stay literal, even in a handler that takes no argument, and never widen an event's type.
airline.step(trip, 'rebook', {
  on: Asked,
  succeeds: Quoted,
  run: ({ succeed }) => succeed({ cents: 1 }),
  undo: { emits: Booked, run: () => ({ cabin: 'economy' }) },
});
airline.origin(trip, {
  // @ts-expect-error The data must fit the flow's completion event.
  complete: { on: Quoted, run: () => ({}) },
  cancel: { on: [], deadline: '1m', run: async () => ({ reason: 'FULL' }) },
});

// Events with no file are typed as strictly as the others.
airline.step(trip, 'hold', {
  on: Asked,
  succeeds: event('held'),
  refuses: event('not.held', 'reason'),
  run({ data, succeed, refuse }) {
    // @ts-expect-error The event has no field for this.
    if (data.seats > 20) return succeed({ seats: 1 });
    // @ts-expect-error The reason is required.
    if (data.seats > 10) return refuse({});
    return data.seats > 5 ? refuse({ reason: 'Full.' }) : succeed({});
  },
});
// @ts-expect-error Any other field needs a schema.
event('priced', 'cents');

// An effect's `input` has the type that `run` gave to `call()`.
airline.step(trip, 'charge', {
  on: Asked,
  succeeds: Quoted,
  run({ data, call, wait, succeed }) {
    if (data.seats === 0) return succeed({ cents: 0 });
    return data.seats > 9 ? wait() : call({ input: { cents: data.seats } });
  },
  // @ts-expect-error The set-based form must hand over the same.
  runMany: async ({ sagas, call }) => sagas.map(() => call({ input: 'cents' })),
  effect: {
    call: async ({ input, succeed }) => succeed(input),
    // @ts-expect-error It has no other field.
    lookup: async ({ input, succeed }) => succeed({ cents: input.seats }),
  },
});
airline.step(trip, 'charge', {
  on: Asked,
  succeeds: Quoted,
  run: ({ data, call }) => (data.seats > 9 ? call() : call({ input: { cents: 1 } })),
  // @ts-expect-error One path hands over nothing.
  effect: { call: async ({ input, succeed }) => succeed(input) },
});

declare const seats: (keys: string[]) => Promise<Map<string, { free: number }>>;
declare const fees: (keys: string[]) => Promise<Map<string, { cents: number }>>;
const decided = airline.step(trip, 'decided', {
  on: Asked,
  succeeds: Booked,
  refuses: Full,
  keys: ({ data }) => data.cabin,
  load: ({ keys }) => seats(keys),
  decide({ data, deps, rows, succeed, refuse, wait }) {
    const cabin = rows.get(data.cabin);
    if (!cabin) return wait();
    cabin.free -= data.seats;
    return cabin.free < 0 ? refuse({ reason: 'FULL' }) : succeed(data, { keep: { code: deps.prefix } });
  },
  save({ changed, succeeded, deferred }) {
    changed satisfies ReadonlyMap<string, { free: number }>;
    succeeded[0]?.kept.code satisfies string | undefined;
    // @ts-expect-error A saga that waits has no result yet.
    deferred[0]?.done satisfies unknown;
  },
  undo: {
    emits: Freed,
    load: ({ keys }) => fees(keys),
    decide: ({ kept, rows, sagaId }) => ({ code: kept.code + rows.get(sagaId)?.cents.toFixed() }),
    save: ({ sagas }) => sagas.map(({ result, reason }) => result.code + reason),
  },
  confirm: {
    decide: ({ kept }) => kept.code.length,
    save: ({ sagas }) => sagas.map(({ result, done }) => result.toFixed() + done.cabin),
  },
});
decided.types?.kept.code satisfies string | undefined;
airline.step(trip, 'wrong', {
  on: Asked,
  succeeds: Booked,
  // @ts-expect-error A decision cannot wait for anything.
  decide: async ({ data, succeed }) => succeed(data),
  // @ts-expect-error An undo needs `run` or `decide`.
  undo: { emits: Freed, save: () => {} },
  // @ts-expect-error A decision has no transaction.
  confirm: { decide: ({ tx }) => String(tx), save: () => {} },
});
airline.serve(trip, 'served', {
  command: command('book', { asks: Asked, succeeds: Booked, refuses: Full }),
  keys: ({ data }) => [data.cabin],
  load: ({ keys }) => seats(keys),
  decide: ({ data, rows, succeed }) => succeed(data, { keep: rows.get(data.cabin)?.free ?? 0 }),
  undo: { save: ({ sagas }) => sagas.map(({ kept, done }) => kept.toFixed() + done.cabin) },
  confirm: ({ kept }) => kept.toFixed(),
});
airline.origin(trip, {
  complete: {
    on: Quoted,
    load: ({ keys }) => fees(keys),
    decide: ({ rows, sagaId }) => ({ cabin: rows.get(sagaId)?.cents ? 'business' : 'economy' }),
  },
  // @ts-expect-error The result must fit the flow's ending.
  cancel: { on: [], deadline: '1m', decide: ({ cause }) => ({ reason: cause }) },
});
airline.reaction('tally', {
  on: Quoted,
  emits: [Freed],
  decide: ({ data, event: { id }, publish }) => (publish(Freed, { code: id }), data.cents),
  save: ({ sagas }) => sagas.map(({ result }) => result.toFixed()),
});
