// Compiled, never run: the other ways in which users will name their `tx`.
import { drizzleAdapter, type DrizzleTransaction } from '@quadrille/adapters/drizzle';
import { prismaAdapter } from '@quadrille/adapters/prisma';
import { type Cluster, participant } from '@quadrille/core';
import { drizzle } from 'drizzle-orm/node-postgres';
import { pgTable, text } from 'drizzle-orm/pg-core';
import type pg from 'pg';
import type { Prisma, PrismaClient } from '../prisma/generated/client.ts';

declare const cluster: Cluster;
declare const pool: pg.Pool;
declare const prisma: PrismaClient;

const bare = drizzle(pool);
const onBare = participant<undefined, DrizzleTransaction<typeof bare>>('bare');
await onBare.start({ ...cluster, database: drizzleAdapter(bare) });

const db = drizzle(pool, { schema: { trips: pgTable('trips', { id: text() }) } });
const onSchema = participant<undefined, DrizzleTransaction<typeof db>>('schema');
await onSchema.start({ ...cluster, database: drizzleAdapter(db) });
// @ts-expect-error The adapter is another library's.
await onSchema.start({ ...cluster, database: prismaAdapter(prisma, pool) });

const onPrisma = participant<undefined, Prisma.TransactionClient>('prisma');
await onPrisma.start({ ...cluster, database: prismaAdapter(prisma, pool) });

const extended = prisma.$extends({ result: { trip: { label: { compute: ({ id }) => id } } } });
await prismaAdapter(extended, pool).transaction(async (tx) => (await tx.trip.findFirst())?.label);
