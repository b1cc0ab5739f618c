import { typeormAdapter } from '@quadrille/adapters/typeorm';
import { DataSource, type EntityManager, EntitySchema } from 'typeorm';
import { BOOKED_AT, type Library } from './library.ts';

const Trip = new EntitySchema<{ id: string; bookedAt: Date }>({
  name: 'trips',
  columns: { id: { type: 'text', primary: true }, bookedAt: { type: 'timestamptz', name: 'booked_at' } },
});

export async function open(url: string): Promise<Library<EntityManager>> {
  const source = await new DataSource({ type: 'postgres', url, entities: [Trip] }).initialize();
  return {
    adapter: typeormAdapter(source),
    execute: (tx, sql) => tx.query(sql),
    close: () => source.destroy(),
    own: (work) => source.transaction(work),
    async book(tx, id) {
      await tx.transaction((nested) => nested.save(Trip, { id, bookedAt: BOOKED_AT }));
      return (await tx.getRepository(Trip).findOneBy({ id }))?.bookedAt;
    },
  };
}
