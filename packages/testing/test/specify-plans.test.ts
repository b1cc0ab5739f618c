import { afterAll, describe, expect, test } from 'vitest';
import { haltOf, specify, undoOf } from '../src/index.ts';
import * as tours from './till/tour.ts';

const { Booked, card, Dropped, payout, review, reviewing, room, ticket, tour } = tours;
const [agency, hotel, post] = await Promise.all([
  specify(tours.agency),
  specify(tours.hotel, { deps: { charged: new Set(), refunded: new Set() } }),
  specify(tours.post),
]);
afterAll(() => Promise.all([agency.close(), hotel.close(), post.close()]));

describe('a plan', () => {
  const begun = (n: number) =>
    agency.givenTransaction(({ tx, sagas, sagaId }) => sagas.begin(tx, tour, sagaId, { n }));
  const withRooms = (n: number) =>
    begun(n)
      .given(room.succeeds, { n })
      .given(room.succeeds, { n: n + 1 });

  test('asks in order, with the data of earlier answers', async () => {
    await agency
      .whenTransaction(({ tx, sagas, sagaId }) => sagas.begin(tx, tour, sagaId, { n: 1 }))
      .thenAsks({ 'room/0': { n: 1 }, 'room/1': { n: 2 } });
    await begun(10)
      .given(room.succeeds, { n: 3 })
      .when(room.succeeds, { n: 4 })
      .thenAsks({ card: { n: 7 }, review: { n: 10 } });
    await withRooms(1)
      .given(card.succeeds, { n: 3 })
      .given(ticket.succeeds, { n: 1 })
      .when(payout.succeeds, { n: 3 })
      .thenEmits(Booked, { n: 3 });
  });

  test('unwinds from the end, after a refusal or a timeout', async () => {
    const refused = begun(1).given(room.refuses!, { n: 2 }, { ask: 'room/1' });
    await begun(1).when(room.refuses!, { n: 2 }, { ask: 'room/1' }).thenRecalls(['room/0']);
    await refused.when(undoOf(room).answers, {}).thenEmits(Dropped, { n: 0 });
    await withRooms(10).whenTimePasses('1h').thenRecalls(['card', 'review']);
    await withRooms(10)
      .given(review.refuses!, { n: 0 })
      .when(undoOf(card).answers, {})
      .thenRecalls(['room/0', 'room/1']);
  });

  test('puts its deadline to the pivot', async () => {
    await withRooms(1).given(card.succeeds, { n: 3 }).whenTimePasses('2h').thenEmits(haltOf(ticket).asks, {});
  });

  test('is rejected when it sends something else, or has not asked', async () => {
    const refused = begun(1).when(room.refuses!, { n: 1 });
    await expect(refused.thenRecalls(['room/0'])).rejects.toThrow(/room\/1/);
    await expect(refused.thenAsks({ 'room/1': {} })).rejects.toThrow(/taken back/);
    await expect(
      begun(1)
        .given(room.succeeds, { n: 1 })
        .when(room.succeeds, { n: 1 })
        .thenAsks({ card: { n: 9 } }),
    ).rejects.toThrow(/n: 9/);
    await expect(begun(1).when(card.succeeds, { n: 1 }).thenAsks({})).rejects.toThrow(
      /has asked nothing that "card.done" answers/,
    );
  });
});

describe('a step that serves a command', () => {
  test('runs once for each ask, and answers every undo', async () => {
    const held = hotel.given(room.asks, { n: 1 });
    await held.when(room.asks, { n: 2 }).thenEmits(room.succeeds, { n: 1 });
    await held.when(room.asks, { n: 2 }, { ask: 'room/1' }).thenHolds(({ emitted }) => {
      expect(emitted).toEqual([{ type: 'room.done', data: { n: 2 }, ask: 'room/1' }]);
    });
    await held.when(undoOf(room).asks, {}).thenEmits(undoOf(room).answers, {});
    await hotel.given(undoOf(room).asks, {}).when(room.asks, { n: 1 }).thenEmits(undoOf(room).answers, {});
  });

  test('waits and is resolved, and as a pivot can be halted', async () => {
    await hotel
      .given(review.asks, { n: 1 })
      .whenTransaction(({ tx, sagas, sagaId }) =>
        sagas.resolve(tx, reviewing, sagaId, ({ succeed, data }) => succeed(data)),
      )
      .thenEmits(review.succeeds, { n: 1 });
    await hotel
      .given(ticket.asks, { n: 5 })
      .when(haltOf(ticket).asks, {})
      .thenEmits(haltOf(ticket).answers, {});
  });
});

test('an origin that commits gives its go-ahead, and then keeps no deadline', async () => {
  const packed = post
    .givenTransaction(({ tx, sagas, sagaId }) => sagas.begin(tx, tours.box, sagaId, { n: 1 }))
    .given(tours.Packed, { n: 1 });
  await packed.when(tours.Paid, { n: 1 }).thenEmits(tours.GoAhead, { n: 1 });
  await packed.given(tours.Paid, { n: 1 }).whenTimePasses('1h').thenEmitsNothing();
  await packed.whenTimePasses('1h').thenEmits(tours.Lost, { n: 0 });
});
