import type { Order, OrderRequest } from '@shop/order/queries';
import type { Stock } from '@shop/inventory/queries';
import type { Account } from '@shop/points/queries';
import type { ServiceName } from './services.ts';

export type OrderView = Pick<Order, 'id' | 'status' | 'reason' | 'totalCents'>;
export type NewOrder = Pick<OrderRequest, 'customerId' | 'items'> & Partial<Pick<OrderRequest, 'payment'>>;

type Method = 'GET' | 'PUT' | 'POST';
type Request = [
  service: ServiceName,
  method: Method,
  path: string,
  body?: unknown,
  headers?: Record<string, string>,
];

const part = encodeURIComponent;

/** The shop's HTTP routes. Every method but `send` throws unless the answer is a success. */
export class ShopClient {
  readonly #urlOf: (service: ServiceName) => string;

  constructor(urlOf: (service: ServiceName) => string) {
    this.#urlOf = urlOf;
  }

  send(...[service, method, path, body, headers]: Request): Promise<Response> {
    return fetch(this.#urlOf(service) + path, {
      method,
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
  }

  async json<Body>(...request: Request): Promise<Body> {
    const response = await this.send(...request);
    if (response.ok) return (await response.json()) as Body;
    throw new Error(`${request[1]} ${request[2]} answered ${response.status}: ${await response.text()}`);
  }

  async addProduct(
    sku: string,
    { priceCents, onHand }: { priceCents: number; onHand: number },
  ): Promise<void> {
    await this.json('order', 'PUT', `/products/${part(sku)}`, { priceCents });
    await this.json('inventory', 'PUT', `/stock/${part(sku)}`, { onHand });
  }

  async deposit(customerId: string, amountCents: number): Promise<void> {
    await this.json('payment', 'POST', `/wallets/${part(customerId)}/deposits`, { amountCents });
  }

  async suspend(customerId: string): Promise<void> {
    await this.json('points', 'PUT', `/points/${part(customerId)}`, { suspended: true });
  }

  place(order: NewOrder, headers?: Record<string, string>): Promise<OrderView> {
    return this.json('order', 'POST', '/orders', order, headers);
  }

  placeAndWait(order: NewOrder): Promise<OrderView> {
    return this.place(order, { prefer: 'wait=30' });
  }

  order(id: string): Promise<OrderView> {
    return this.json('order', 'GET', `/orders/${part(id)}`);
  }

  stock(sku: string): Promise<Stock> {
    return this.json('inventory', 'GET', `/stock/${part(sku)}`);
  }

  async balance(customerId: string): Promise<number> {
    return (await this.json<{ balanceCents: number }>('payment', 'GET', `/wallets/${part(customerId)}`))
      .balanceCents;
  }

  async points(customerId: string): Promise<number> {
    return (await this.json<Account>('points', 'GET', `/points/${part(customerId)}`)).points;
  }
}
