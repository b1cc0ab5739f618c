import { InventoryDeducted } from '@shop/schemas';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { ORDERS, type TrackedShop } from '../../src/console/tracked-shop.ts';
import type { Dice } from '../../src/drill/dice.ts';
import { serviceEnvironment } from '../../src/shop/shop.ts';

const byCard = (customerId: string) => ({ ...ORDERS.completes, customerId, payment: 'card' as const });
const KINDS = [
  ...Object.values(ORDERS),
  ...Array.from({ length: 4 }, () => ORDERS.completes),
  ...['customer-1', 'decline-1', 'lose-reply-1', 'hang-1'].map(byCard),
];

/** Each is a kind of row that its service's ledger can be made to refuse. Faults strike by size, since ids are not seeded. */
const FAULTS = {
  freeze: ['inventory', 'stock_ledger', 'quantity'],
  charge: ['payment', 'payment_ledger', 'amount_cents'],
  refund: ['payment', 'payment_ledger', 'amount_cents'],
  award: ['points', 'points_ledger', 'points'],
} as const;

/** What customers, faults and operators do to a shop. The dice choose, and the servers' timing does the rest. */
export class Mischief {
  readonly #tracked: TrackedShop;
  readonly #dice: Dice;
  #requests = 0;

  constructor(tracked: TrackedShop, dice: Dice) {
    this.#tracked = tracked;
    this.#dice = dice;
  }

  async prepare() {
    const { box, shop } = this.#tracked;
    for (const [service, ledger, size] of [FAULTS.freeze, FAULTS.charge, FAULTS.award]) {
      for (const sql of [
        'create table faults (kind text, share int)',
        `create function refuse() returns trigger language plpgsql as $$ begin
           if exists (select from public.faults where kind = new.kind and abs(hashtext(kind || new.${size}) % 100) < share)
           then raise exception 'The ledger takes no % for order %', new.kind, new.order_id; end if;
           return new;
         end $$`,
        `create trigger refuse before insert on ${ledger} for each row execute function refuse()`,
      ]) {
        await box.query(shop.databases[service], sql);
      }
    }
  }

  /** From now on each fault strikes up to this many orders in a hundred. */
  async setFaults(least: number, most: number) {
    const { box, shop } = this.#tracked;
    for (const [kind, [service]] of Object.entries(FAULTS)) {
      const share = this.#dice.between(least, most);
      await box.query(
        shop.databases[service],
        `with old as (delete from faults where kind = '${kind}') insert into faults values ('${kind}', ${share})`,
      );
    }
  }

  /** One in ten races a cancellation. */
  async placeOrders(count: number) {
    const { client } = this.#tracked.shop;
    const orders = Array.from({ length: count }, async () => {
      const [kind, isCancelled] = [this.#dice.pick(KINDS), this.#dice.chance(10)];
      const items = kind.items.map(({ sku }) => ({ sku, quantity: this.#dice.between(1, 99) }));
      const { id } = await client.place({ ...kind, items });
      if (isCancelled) await client.send('order', 'POST', `/orders/${id}/cancel`);
    });
    await Promise.all(orders);
  }

  /** Brings deadlines forward, and waits until they have ended their sagas. */
  async passDeadlines(percent: number) {
    const { box, shop } = this.#tracked;
    const sql = (text: string) => box.query(shop.databases.order, text);
    await sql(
      `update quadrille.states set deadline = now() from orders
       where id::text = saga_id and deadline is not null and abs(hashtext(total_cents || ' ' || ${this.#dice.between(0, 999)}) % 100) < ${percent}`,
    );
    await box.until(
      'the deadlines',
      async () => (await sql('select from quadrille.states where deadline <= now()')).length === 0,
    );
  }

  sendJunk() {
    const key = `junk-${++this.#requests}`;
    return this.#tracked.box.sendRaw(InventoryDeducted, { key, value: Buffer.from('not Avro') });
  }

  /** Returns the repair's id, if it found anything to do. */
  async repair(action: 'redrive' | 'discard', filter: object, rate = 1000): Promise<number | undefined> {
    const by = `operator-${++this.#requests}`;
    return (await this.#post(`dead-letters/${action}`, { filter, rate, by })).repair?.id;
  }

  async beginAndStopRepair() {
    const id = await this.repair(this.#dice.pick(['redrive', 'discard'] as const), {}, 2);
    if (id) await this.#post(`repairs/${id}/stop`, {});
  }

  /** The command knows nothing of what the console has reserved. */
  async repairByCommand(action: 'redrive' | 'discard', participant: string) {
    const { cluster, prefix } = this.#tracked.box;
    const args = ['dead-letters', action, '--participant', participant, '--wait', '1ms'];
    await quadrille(args, { env: serviceEnvironment(cluster, prefix) });
  }

  /** After a minute, a dead letter whose command has had no effect may be repaired again. */
  async letAMinutePass() {
    const { box, consoleDatabase } = this.#tracked;
    const sql = (text: string) => box.query(consoleDatabase, text);
    await box.until(
      'the commands',
      async () => (await sql(`select from console.repair_letters where outcome = 'unsent'`)).length === 0,
    );
    // Under the console's own lock, or this could deadlock with it.
    await sql(`do $$ begin
      perform pg_advisory_xact_lock(hashtextextended('quadrille console', 0));
      update console.repair_letters set sent_at = sent_at - interval '1 minute';
      update console.dead_letters set sent_at = sent_at - interval '1 minute';
    end $$`);
  }

  async #post(path: string, body: object) {
    const response = await fetch(`${this.#tracked.console.url}/api/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
    return JSON.parse(await response.text());
  }
}
