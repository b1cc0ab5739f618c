import {
  all,
  type Origin,
  participant,
  QuadrilleError,
  type SagaCalls,
  type Sagas,
  type Step,
  type Transaction,
} from '@quadrille/core';
import { endDeal, insertDeal } from './books.ts';
import * as deal from './flow.ts';
import { work } from './mischief.ts';
import { sequelOf, type Site, type Terms } from './terms.ts';

type Calls = Pick<SagaCalls, 'begin' | 'cancel' | 'resolve'>;

interface Context extends Calls {
  readonly tx: Transaction;
  readonly sagaId: string;
  readonly deps: { readonly app: Sagas };
}

/** Begins and ends deals, and approves them. Its handlers meddle in other deals, and in their own. */
export const desk = participant<Context['deps']>('desk', { migrations: deal.MIGRATIONS });

export const deals: Origin<Terms> = desk.origin(deal.dealFlow, {
  complete: {
    on: all({ stock: deal.StockTaken, money: deal.MoneyTaken, approval: deal.Approved }),
    run: async (context) =>
      meddleAndWork(context, 'close', await endDeal(context.tx, context.sagaId, 'completed')),
  },
  cancel: {
    on: [deal.StockRefused, deal.MoneyRefused],
    deadline: '60s',
    run: async (context) => work(context, 'drop', await endDeal(context.tx, context.sagaId, 'cancelled')),
  },
});

const approval: Step<Terms, Terms, never, undefined> = desk.step(deal.dealFlow, 'approve', {
  on: deal.Opened,
  succeeds: deal.Approved,
  async run({ data, succeed, wait, ...context }) {
    const terms = await meddleAndWork(context, 'approve', data);
    return terms.waits ? wait() : succeed(terms);
  },
  timeout: {
    after: '1s',
    run: async ({ data, succeed, ...context }) => succeed(await work(context, 'decide', data)),
  },
  abandon: (context) => work(context, 'withdraw', context.data),
  undo: { emits: deal.Withdrawn, run: (context) => work(context, 'withdraw', context.done) },
});

desk.reaction('note', {
  on: deal.MoneyTaken,
  run: (context) => meddleAndWork(context, 'note', context.data),
});

/** The call comes first, so that mischief afterwards must take it back too. */
async function meddleAndWork(context: Context, site: Site, terms: Terms): Promise<Terms> {
  const { meddling } = terms;
  if (meddling?.site === site) {
    const answer = await call(context, meddling, terms).catch(codeIfEarly);
    const row = [context.sagaId, meddling.call, meddling.target, answer];
    await context.tx.query('insert into calls values ($1, $2, $3, $4)', row);
    // A deal that its own `complete.run` has just cancelled is not to be closed.
    if (site === 'close' && meddling.target === context.sagaId && answer === 'cancelled') return terms;
  }
  return work(context, site, terms);
}

async function call(
  context: Context,
  meddling: NonNullable<Terms['meddling']>,
  terms: Terms,
): Promise<string> {
  const { tx, sagaId, deps } = context;
  const { target, through } = meddling;
  const { cancel, resolve, begin } = through === 'context' ? context : callsOf(deps.app, tx);
  switch (meddling.call) {
    case 'cancel':
      return cancel(deals, target, `${sagaId} objected.`).catch((error: unknown) => {
        // Half of the callers carry on, whatever went wrong.
        if (terms.amountCents % 2 === 0) return 'failed';
        throw error;
      });
    case 'resolve':
      return resolve(approval, target, async ({ data, succeed }) =>
        succeed(await work({ tx, sagaId: target }, 'decide', data)),
      );
    case 'begin': {
      const isNew = await begin(deals, target, sequelOf(terms));
      if (isNew) await insertDeal(tx, target, sequelOf(terms), false);
      return isNew ? 'begun' : 'known';
    }
  }
}

function callsOf(app: Sagas, tx: Transaction): Calls {
  return {
    cancel: (origin, sagaId, reason) => app.cancel(tx, origin, sagaId, reason),
    resolve: (step, sagaId, decide) => app.resolve(tx, step, sagaId, decide),
    begin: (origin, sagaId, data) => app.begin(tx, origin, sagaId, data),
  };
}

/** The target may not have got that far yet. */
function codeIfEarly(error: unknown): string {
  const code = error instanceof QuadrilleError && error.code;
  if (code === 'UNKNOWN_SAGA' || code === 'NOT_WAITING_YET') return code;
  throw error;
}
