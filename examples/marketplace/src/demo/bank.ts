import type { Bank } from '../bank.ts';
import type { CardAuthorised } from '../events.generated.ts';

/** A bank in memory, which approves everything. */
export class PretendBank implements Bank {
  /** Where each order's money stands. */
  readonly money = new Map<string, 'held' | 'released' | 'captured'>();
  readonly #authorisations = new Map<string, CardAuthorised>();

  authorise: Bank['authorise'] = async ({ sagaId, idempotencyKey }, { cents }) => {
    const held = { authorisation: sagaId, cents };
    if (!this.#authorisations.has(idempotencyKey)) this.money.set(sagaId, 'held');
    this.#authorisations.set(idempotencyKey, held);
    return held;
  };
  findAuthorisation: Bank['findAuthorisation'] = async ({ idempotencyKey }) =>
    this.#authorisations.get(idempotencyKey);
  release: Bank['release'] = async ({ sagaId }) => void this.money.set(sagaId, 'released');
  capture: Bank['capture'] = async ({ sagaId }) => void this.money.set(sagaId, 'captured');
  hasCaptured: Bank['hasCaptured'] = async ({ sagaId }) => this.money.get(sagaId) === 'captured';
}
