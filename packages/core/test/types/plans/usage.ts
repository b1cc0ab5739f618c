// Compiled, never run. Nothing here may be an error.
import {
  command,
  type Ending,
  event,
  flow,
  type Origin,
  participant,
  plan,
  type Sagas,
  type Transaction,
} from '../../../src/index.ts';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Actual>(value: Actual): { is<Expected>(same: Same<Actual, Expected>): void };

const schema = { type: 'record', name: 'Any', fields: [] } as const;
export type Charge = { readonly cents: number; readonly currency: 'EUR' | 'GBP'; readonly note?: string };
export type Approval = { readonly reviewer: string };
const Placed = event<{ cents: number; sellers: string[] }>('placed', schema);
const Ended = event<{ outcome: 'sold' | 'dropped' }>('ended', schema);
const Charged = event<{ receipt: string }>('charged', schema);
export const sale = flow('sale', { version: 2, starts: Placed, completes: Ended, cancels: Ended });
export const charge = command('charge', { asks: event<Charge>('charge', schema), succeeds: Charged });
export const review = command('review', {
  asks: event<{ cents: number }>('review', schema),
  succeeds: event<Approval>('approved', schema),
});
export const shop = participant('shop');

export const reviewed = plan(sale).when(
  'large',
  ({ start }) => start.cents > 100,
  (then) => then.ask('approval', review, ({ start }) => ({ cents: start.cents })),
);

const sold = shop.orchestrate(sale, {
  plan: reviewed
    .each(
      'sellers',
      ({ start }) => start.sellers,
      (seller) => seller.ask('fee', charge, ({ item }) => ({ cents: item.length, currency: 'EUR' })),
    )
    .pivot('paid', charge, ({ start, approval }) => ({
      cents: start.cents,
      currency: 'GBP',
      note: approval?.reviewer,
    })),
  deadline: '1h',
  complete: {
    async run({ answers, cancel }) {
      typeOf(answers.approval).is<Approval | undefined>(true);
      typeOf(answers.sellers.map(({ item, fee }) => item + fee.receipt)).is<string[]>(true);
      // An origin's handlers can name it, with no annotation.
      await cancel(sold, answers.paid.receipt, 'Replaced.');
      return { outcome: 'sold' };
    },
  },
  cancel: {
    async run({ cancel, sagaId }) {
      if ((await cancel(sold, sagaId, 'No.')) === 'too-late') throw new Error('It has shipped.');
      return { outcome: 'dropped' };
    },
  },
});

const choreographed = shop.origin(sale, {
  complete: {
    on: Charged,
    async run({ cancel, sagaId }) {
      await cancel(choreographed, `${sagaId}-draft`, 'Replaced.');
      return { outcome: 'sold' };
    },
  },
  cancel: {
    on: [],
    deadline: '1h',
    async run({ begin, sagaId }) {
      await begin(choreographed, `${sagaId}-again`, { cents: 1, sellers: [] });
      return { outcome: 'dropped' };
    },
  },
});

const committing = shop.origin(sale, {
  commit: {
    on: review.succeeds,
    emits: charge.asks,
    async run({ cancel, sagaId }) {
      await cancel(committing, `${sagaId}-draft`, 'Replaced.');
      return { cents: 1, currency: 'EUR' };
    },
  },
  complete: { on: Charged, run: () => ({ outcome: 'sold' }) },
  cancel: { on: [], deadline: '1h', run: () => ({ outcome: 'dropped' }) },
});

// With neither a plan nor a commit, an origin needs only the one type argument, and `cancel` the two answers.
choreographed satisfies Origin<{ cents: number; sellers: string[] }>;
export async function cancelAll(sagas: Sagas, tx: Transaction, some: Origin): Promise<void> {
  typeOf(await sagas.cancel(tx, choreographed, 'a', 'No.')).is<Ending>(true);
  typeOf(await sagas.cancel(tx, some, 'a', 'No.')).is<Ending>(true);
  typeOf(await sagas.cancel(tx, committing, 'a', 'No.')).is<Ending | 'too-late'>(true);
  typeOf(await sagas.cancel(tx, sold, 'a', 'No.')).is<Ending | 'unwinding' | 'asked-the-pivot' | 'too-late'>(
    true,
  );
}

// Types that programs derive from the API, or spell out.
type Said = Awaited<ReturnType<Sagas['cancel']>>;
export const said = (answer: Said): Ending => answer;
export const double: Pick<Sagas, 'cancel'> = { cancel: async () => 'cancelled' };
export const wrapped = (sagas: Sagas, ...given: Parameters<Sagas['cancel']>): Promise<Ending> =>
  sagas.cancel(...given);
export const spelt = shop.origin<
  { cents: number; sellers: string[] },
  { outcome: 'sold' | 'dropped' },
  { outcome: 'sold' | 'dropped' }
>(sale, {
  complete: { on: Charged, run: () => ({ outcome: 'sold' }) },
  cancel: { on: [], deadline: '1h', run: () => ({ outcome: 'dropped' }) },
});

const tag = command('tag', { asks: event<{ tags: ('a' | 'b')[] }>('tag', schema), succeeds: Charged });
plan(sale)
  .ask('tagged', tag, () => ({ tags: ['a'] }))
  .ask('again', tag, ({ start }) => (start.cents ? { tags: ['b'] } : { tags: [] }));

// A plan's endings may load, decide and save.
participant('books').orchestrate(sale, {
  plan: reviewed,
  deadline: '1h',
  complete: {
    load: ({ keys }) => new Map(keys.map((key) => [key, { cents: 0 }])),
    decide({ sagaId, answers, rows }) {
      typeOf(rows.get(sagaId)).is<{ cents: number } | undefined>(true);
      rows.set(sagaId, { cents: answers.start.cents });
      return { outcome: 'sold' };
    },
    save: ({ sagas }) => typeOf(sagas[0]?.answers.approval).is<Approval | undefined>(true),
  },
  cancel: { decide: ({ cause }) => ({ outcome: cause === 'timeout' ? 'dropped' : 'sold' }) },
});
