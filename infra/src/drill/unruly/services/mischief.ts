import type { Transaction } from '@quadrille/core';
import { book } from './books.ts';
import type { Site, Terms } from './terms.ts';

function revokedProxy(): object {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

function circular(): Error {
  const error = new Error('It is its own cause.');
  return Object.assign(error, { cause: error });
}

const ODD_VALUES: readonly (() => unknown)[] = [
  () => undefined,
  () => null,
  () => Symbol('odd'),
  () => 10n ** 30n,
  () => Object.create(null),
  () => 'A NUL \0 and half a pair \ud83d',
  () => Object.assign(new Error(), { message: { text: 'Not a string.' }, stack: 7 }),
  () => Object.defineProperty(new Error(), 'message', { get: () => JSON.parse('unreadable') }),
  // It looks like an outage of Postgres, and is none.
  () => Object.assign(new Error('Another server is shutting down.'), { severity: 'FATAL', code: '57P01' }),
  circular,
  revokedProxy,
];

/** Kept in memory, since a failed attempt leaves nothing in the database. */
const runs = new Map<string, number>();

/** Books a handler's work, and misbehaves if the deal says so. Returns the terms as they were given. */
export async function work(
  { tx, sagaId }: { tx: Transaction; sagaId: string },
  site: Site,
  terms: Terms,
): Promise<Terms> {
  const booking = { tx, dealId: sagaId, site, terms };
  const given = { ...terms };
  const mischief = terms.mischief?.site === site ? terms.mischief : undefined;
  if (!mischief) return book(booking).then(() => given);

  const run = (runs.get(sagaId) ?? 0) + 1;
  runs.set(sagaId, run);
  const isEarly = run <= mischief.times;
  const midway = (act: () => Promise<unknown>): Promise<void> => book(booking, isEarly ? act : undefined);
  const after = (sql: string): Promise<void> => tx.query(sql).then(() => book(booking));

  switch (mischief.kind) {
    case 'commit':
      await midway(() => tx.query('commit'));
      break;
    case 'hidden-commit':
      await midway(() => tx.query('select 1; end; begin').catch(() => {}));
      break;
    case 'rollback':
      await midway(() => tx.query('rollback'));
      break;
    case 'rollback-begin':
      await midway(() => tx.query('rollback').then(() => tx.query('begin')));
      break;
    case 'too-few-parameters':
      await midway(() => tx.query('select $1::text, $2::text', [sagaId]));
      break;
    case 'odd-throw':
      await midway(() => Promise.reject(ODD_VALUES[(terms.amountCents + run) % ODD_VALUES.length]?.()));
      break;
    case 'set-local':
      await after(`set local app.tenant = '${terms.customerId}'`);
      break;
    case 'set':
      await after(`set app.tenant = '${terms.customerId}'`);
      break;
    case 'set-role':
      await after('set role pg_monitor');
      break;
    case 'set-search-path':
      await book(booking);
      await tx.query('set search_path = pg_catalog');
      break;
    case 'change-data':
      await book(booking);
      terms.amountCents += 1000;
      if (isEarly) throw new Error('The fee could not be added.');
      break;
    case 'forgotten-await':
      // An unhandled rejection would end the process, which is Node's doing and not Quadrille's.
      if (isEarly) book(booking).catch(() => {});
      else await book(booking);
  }
  return given;
}
