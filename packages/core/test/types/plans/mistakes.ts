// Each statement is a mistake, under the name by which the test knows it.
import { plan } from '../../../src/index.ts';
import { charge, review, reviewed, sale, shop } from './usage.ts';

// a field of the wrong type
plan(sale).ask('paid', charge, () => ({ cents: '10', currency: 'EUR' }));
// a missing field
plan(sale).ask('paid', charge, () => ({ currency: 'EUR' }));
// a misspelt field
plan(sale).ask('paid', charge, () => ({ cent: 10, currency: 'EUR' }));
// a misspelt optional field
plan(sale).ask('paid', charge, ({ start }) => ({ cents: start.cents, currency: 'EUR', notes: '' }));
// an async function
plan(sale).ask('paid', charge, async () => ({ cents: 10, currency: 'EUR' }));
// an answer that may have been skipped
reviewed.ask('paid', charge, ({ approval }) => ({ cents: approval.reviewer.length, currency: 'EUR' }));
// an answer that comes later
plan(sale).ask('approval', review, ({ paid }) => ({ cents: paid }));
// an answer of another branch
plan(sale).together(
  (one) => one.ask('approval', review, () => ({ cents: 1 })),
  (other) => other.ask('again', review, ({ approval }) => ({ cents: approval })),
);
// a pivot in a branch
plan(sale).together((branch) => branch.pivot('approval', review, () => ({ cents: 1 })));
// a wrong field in an answer
shop.serve(sale, 'charge', { command: charge, run: ({ succeed }) => succeed({ receipt: 1 }) });
