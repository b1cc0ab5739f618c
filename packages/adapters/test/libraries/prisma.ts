import { PrismaPg } from '@prisma/adapter-pg';
import { prismaAdapter } from '@quadrille/adapters/prisma';
import { Prisma, PrismaClient } from '../prisma/generated/client.ts';
import { BOOKED_AT, type Library, poolOn } from './library.ts';

export function open(url: string, timeout = 5000): Library<Prisma.TransactionClient> {
  const pool = poolOn(url);
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions: { timeout } });
  return {
    adapter: prismaAdapter(prisma, pool),
    execute: (tx, sql) => tx.$executeRaw`${Prisma.raw(sql)}`,
    close: () => prisma.$disconnect().then(() => pool.end()),
    own: (work) => prisma.$transaction(work),
    book: async (tx, id) => (await tx.trip.create({ data: { id, bookedAt: BOOKED_AT } })).bookedAt,
  };
}
