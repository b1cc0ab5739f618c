import type { Published, StoredOrder } from '../evidence.ts';
import type { PlannedDeal } from './plan.ts';
import type { Call, Entry, Payment } from './records.ts';
import { Closed, Dropped } from './services/flow.ts';
import { type Site, SITES, type Terms } from './services/terms.ts';

/** All that is known of one deal that has ended. */
export interface Deal extends Pick<PlannedDeal, 'parkedBy'> {
  readonly id: string;
  /** From the drill's plan, not from anything that a handler was given. */
  readonly terms: Terms;
  readonly status: StoredOrder['status'];
  readonly entries: readonly Entry[];
  readonly payments: readonly Payment[];
  readonly published: readonly Published[];
  readonly callsMade: readonly Call[];
  readonly callsReceived: readonly Call[];
}

type Runs = (site: Site) => number;

/** What is wrong with a deal's books. */
export function judgeDeal(deal: Deal): string[] {
  const rows = (site: Site, side: Entry['side']): number =>
    deal.entries.filter((entry) => entry.site === site && entry.side === side).length;
  const runs: Runs = (site) => rows(site, 'debit');
  const problems = [...SITES, 'decide' as const].flatMap((site) => {
    const [debits, credits] = [runs(site), rows(site, 'credit')];
    if (debits !== credits) return `${site} left ${debits} debits and ${credits} credits`;
    const allowed = allowedRuns(deal, site, runs);
    return allowed.includes(debits) ? [] : `${site} took effect ${debits} times, not ${allowed.join(' or ')}`;
  });
  const marks = new Set(deal.entries.flatMap((entry) => wrongMarks(entry, deal.terms)));
  return [
    ...problems,
    ...marks,
    ...wrongPayments(deal, runs),
    ...wrongCalls(deal, runs),
    ...wrongEnding(deal),
  ];
}

function allowedRuns({ status, terms, parkedBy }: Deal, site: Site, runs: Runs): number[] {
  const completed = status === 'completed';
  const undoing = (step: Site): number[] => [completed ? 0 : Math.min(1, runs(step))];
  switch (site) {
    case 'take-stock':
    case 'take-money':
    case 'approve':
      if (site === parkedBy) return [0];
      return completed ? [1] : [0, 1];
    case 'return-stock':
      return undoing('take-stock');
    case 'refund':
      return undoing('take-money');
    case 'withdraw':
      return undoing('approve');
    case 'decide':
      if (!terms.waits || runs('approve') === 0) return [0];
      return completed ? [1] : [0, 1];
    case 'note':
      return [Math.min(1, runs('take-money'))];
    case 'ship':
    case 'close':
      return [completed ? 1 : 0];
    case 'drop':
      return [completed ? 0 : 1];
  }
}

/** A row has the amount that was planned, and a tenant or a role only if its own handler set one. */
function wrongMarks(entry: Entry, { mischief, customerId, amountCents }: Terms): string[] {
  const kind = mischief?.site === entry.site ? mischief.kind : undefined;
  const expected = {
    amount: amountCents,
    tenant: kind === 'set' || kind === 'set-local' ? customerId : 'house',
    role: kind === 'set-role' ? 'pg_monitor' : 'own',
  };
  return (['amount', 'tenant', 'role'] as const)
    .filter((mark) => entry[mark] !== expected[mark])
    .map((mark) => `${entry.site} wrote the ${mark} ${entry[mark]}, not ${expected[mark]}`);
}

function wrongPayments({ terms, status, payments }: Deal, runs: Runs): string[] {
  const count = (kind: Payment['kind']): number => payments.filter((payment) => payment.kind === kind).length;
  const booked = terms.providerMs === null ? 0 : Math.min(1, runs('take-money'));
  const [charges, refunds] = [count('charge'), count('refund')];
  const problems = payments
    .filter(({ amount }) => amount !== terms.amountCents)
    .map(({ kind, amount }) => `the provider has a ${kind} of ${amount}, not ${terms.amountCents}`);
  if (charges !== booked || refunds !== (status === 'completed' ? 0 : booked))
    problems.push(`the provider has ${charges} charges and ${refunds} refunds, for ${booked} in the books`);
  return problems;
}

/** A call takes effect with its handler, and what it answered stays true. */
function wrongCalls(
  { id, terms: { meddling }, status, callsMade, callsReceived }: Deal,
  runs: Runs,
): string[] {
  const answered = (answer: string): number => callsReceived.filter((call) => call.answer === answer).length;
  const otherEnding = status === 'completed' ? 'cancelled' : 'completed';
  // A `complete.run` that cancels its own deal books nothing.
  const backsOut =
    meddling?.call === 'cancel' &&
    meddling.site === 'close' &&
    meddling.target === id &&
    callsMade[0]?.answer !== 'failed';
  const expected = backsOut ? Math.min(1, callsMade.length) : meddling ? runs(meddling.site) : 0;
  return [
    backsOut && status === 'completed' && 'its `complete.run` cancels it',
    callsMade.length !== expected && `its handler's call was kept ${callsMade.length} times, not ${expected}`,
    answered(otherEnding) > 0 && `a handler's cancel was told that it was ${otherEnding}`,
    answered('applied') > Math.min(1, runs('decide')) && `resolve was applied ${answered('applied')} times`,
    answered('begun') > 1 && `it was begun ${answered('begun')} times`,
  ].filter((problem) => problem !== false);
}

function wrongEnding({ status, published }: Deal): string[] {
  const endings = [Closed.name, Dropped.name].filter((name) => published.some(({ type }) => type === name));
  if (endings.join() === (status === 'completed' ? Closed : Dropped).name) return [];
  return [`its ending on Kafka is ${endings.join(' and ') || 'missing'}`];
}
