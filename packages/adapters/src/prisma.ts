import type { DatabaseAdapter } from '@quadrille/core';
import type pg from 'pg';
import type { Watcher } from './client.ts';
import { Tunnel } from './tunnel.ts';

/** The part of `Prisma.TransactionClient` that the adapter uses. */
export interface PrismaTransaction {
  $executeRawUnsafe(sql: string): PromiseLike<unknown>;
}

export interface PrismaLike<Tx> {
  $transaction<Result>(
    work: (tx: Tx) => Promise<Result>,
    options?: { maxWait?: number; timeout?: number },
  ): Promise<Result>;
}

/** Prisma's defaults, 2 s and 5 s, would cut short a migration or a handler. Quadrille sets its own limits. */
const LIMITS = { maxWait: 10_000, timeout: 2 ** 31 - 1 };
const RAW = /^\$(query|execute)Raw(Unsafe)?$/;
const MODEL = /^[a-z]/;

/** For `new PrismaClient({ adapter: new PrismaPg(pool) })`. Give it that same pool. */
export function prismaAdapter<Tx extends PrismaTransaction>(
  prisma: PrismaLike<Tx>,
  pool: pg.Pool,
): DatabaseAdapter<Tx> {
  const tunnel = Tunnel.into(pool);
  return {
    transaction: (work) => prisma.$transaction(work, LIMITS),
    query: (tx, sql, parameters) => tunnel.send(sql, parameters, (ticket) => tx.$executeRawUnsafe(ticket)),
    watch: (tx, before) =>
      new Proxy(tx, {
        get(target, key) {
          const member: unknown = Reflect.get(target, key);
          if (typeof key !== 'string') return member;
          if (MODEL.test(key) && isObject(member)) return watchedModel(member, before);
          if (typeof member !== 'function' || !RAW.test(key)) return member;
          return (...given: unknown[]): unknown => {
            before(...statementIn(given));
            return Reflect.apply(member, target, given);
          };
        },
      }),
  };
}

/** Prisma does not show the SQL of a model's method. It can change no setting and end no transaction. */
function watchedModel(model: object, before: Watcher): object {
  return new Proxy(model, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function') return member;
      return (...given: unknown[]): unknown => {
        before('', []);
        return Reflect.apply(member, target, given);
      };
    },
  });
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** A raw query is text, a tagged template or a `Prisma.sql`. A template may hold more of the last. */
function statementIn([first, ...values]: unknown[]): Parameters<Watcher> {
  if (typeof first === 'string') return [first, values];
  const parameters: unknown[] = [];
  const textOf = (value: unknown): string => {
    if (!isFragment(value)) return `$${parameters.push(value)}`;
    return value.strings.reduce((text, piece, index) => text + textOf(value.values[index - 1]) + piece);
  };
  return [textOf(Array.isArray(first) ? { strings: first, values } : first), parameters];
}

function isFragment(value: unknown): value is { strings: string[]; values: unknown[] } {
  return value instanceof Object && 'strings' in value && 'values' in value && Array.isArray(value.strings);
}
