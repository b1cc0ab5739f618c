import type { Database } from '../database/database.ts';
import type { Definition, Handler } from '../declare/definition.ts';
import type { CallContext } from '../declare/effect.ts';
import { timingOf } from '../engine/effects/errand.ts';
import { pause } from '../timing.ts';
import type { Transport } from '../transport/transport.ts';
import type { SchemaRegistry } from '../wire/codec.ts';
import type { Turns } from './turns.ts';

// Each of these is the same thing as its argument, except that an instance needs a turn to reach it.

export function gatedDatabase<Tx>(turns: Turns, database: Database<Tx>): Database<Tx> {
  return {
    isOpaque: database.isOpaque,
    query: <Row>(sql: string, parameters?: unknown[]) =>
      turns.wait('statement', () => database.query<Row>(sql, parameters)),
    transaction: (work, limits) => turns.wait('transaction', () => database.transaction(work, limits)),
    join: (tx) => database.join(tx),
    close: () => database.close(),
  };
}

export function gatedTransport(turns: Turns, transport: Transport): Transport {
  return {
    ...transport,
    send: (topic, records) => turns.wait('send', () => transport.send(topic, records)),
    subscribe: (options) =>
      transport.subscribe({
        ...options,
        onDeliveries: (deliveries) => turns.inside(() => options.onDeliveries(deliveries)),
      }),
  };
}

export function gatedRegistry(turns: Turns, registry: SchemaRegistry): SchemaRegistry {
  return {
    idOf: (...question) => turns.lookUp(registry.idOf(...question)),
    textOf: (...question) => turns.lookUp(registry.textOf(...question)),
  };
}

type Request = (context: CallContext<unknown>) => Promise<unknown>;

export function gatedEffects(turns: Turns, definition: Definition): Definition {
  const gate = (handler: Handler): Handler => {
    const effect = 'effect' in handler.options && handler.options.effect;
    if (!effect) return handler;
    const { timeoutMs } = timingOf(handler);
    const requests = ['call', 'lookup', 'reverse'].flatMap((name) => {
      const request = Reflect.get(effect, name) as Request | undefined;
      return request ? [[name, gatedRequest(turns, request, timeoutMs)] as const] : [];
    });
    const options = { ...handler.options, effect: { ...effect, ...Object.fromEntries(requests) } };
    return { ...handler, options } as Handler;
  };
  return {
    ...definition,
    handlers: new Map([...definition.handlers].map(([name, each]) => [name, gate(each)])),
  };
}

function gatedRequest(turns: Turns, request: Request, timeoutMs: number): Request {
  return (context) => {
    const answered = new AbortController();
    const send = async (): Promise<unknown> => {
      // Its time may have run out while it waited for its turn.
      context.signal.throwIfAborted();
      return request(context);
    };
    // A fake that never answers would stop virtual time for good, so it also times out on the real clock.
    const overdue = (): Promise<void> => pause(timeoutMs, answered.signal);
    return turns.wait('request', send, overdue).finally(() => answered.abort());
  };
}

/** A log that takes everything, and has nothing. */
export const NOWHERE: Transport = {
  async send() {},
  subscribe: () => ({ problem: () => undefined, lag: () => new Map(), pause() {}, async close() {} }),
  async *read() {},
  offsets: async () => [],
  async close() {},
};
