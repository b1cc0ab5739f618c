// A plan with every kind of node, and a choreographed flow with a point of no return.
import { all, command, event, flow, participant, plan } from '@quadrille/core';

const counted = (name: string) =>
  event<{ n: number }>(name, {
    type: 'record',
    name: name.replace('.', '_'),
    fields: [{ name: 'n', type: 'int' }],
  });
const commandOf = (name: string) =>
  command(name, {
    asks: counted(`${name}.asked`),
    succeeds: counted(`${name}.done`),
    refuses: counted(`${name}.refused`),
  });

export const [Wanted, Booked, Dropped] = [
  counted('tour.wanted'),
  counted('tour.booked'),
  counted('tour.dropped'),
];
export const [room, card, review, ticket] = [
  commandOf('room'),
  commandOf('card'),
  commandOf('review'),
  commandOf('ticket'),
];
export const payout = command('payout', { asks: counted('payout.asked'), succeeds: counted('payout.done') });
const tourFlow = flow('tour', { version: 1, starts: Wanted, completes: Booked, cancels: Dropped });

export interface Bank {
  readonly charged: Set<string>;
  readonly refunded: Set<string>;
  /** The dearest room that can be had. Default 20. */
  readonly limit?: number;
}

export const agency = participant<{ readonly fee: number } | undefined>('agency');

/** Two rooms, `n` and `n + 1`. From 10 on a person reviews it, and no ticket is to be had for 7. */
export const tour = agency.orchestrate(tourFlow, {
  deadline: '2h',
  plan: plan(tourFlow)
    .each(
      'rooms',
      ({ start }) => [start.n, start.n + 1],
      (each) => each.ask('room', room, ({ item }) => ({ n: item })),
    )
    .together(
      (paying) =>
        paying.ask('card', card, ({ rooms }) => ({ n: rooms.reduce((sum, each) => sum + each.room.n, 0) })),
      (risk) =>
        risk.when(
          'dear',
          ({ start }) => start.n >= 10,
          (then) => then.ask('review', review, ({ start }) => start, { timeout: '1h' }),
        ),
    )
    .pivot('ticket', ticket, ({ start }) => start)
    .ask('payout', payout, ({ card: paid }) => paid),
  complete: { run: ({ answers, deps }) => ({ n: answers.payout.n + (deps?.fee ?? 0) }) },
  cancel: { run: ({ cause }) => ({ n: ['event', 'deadline', 'timeout', 'request'].indexOf(cause) }) },
});

export const hotel = participant<Bank>('hotel');

hotel.serve(tourFlow, 'room', {
  command: room,
  run: ({ data, deps, succeed, refuse }) =>
    data.n > (deps.limit ?? 20) ? refuse(data, { reason: 'Too dear.' }) : succeed(data),
  undo: { run: () => {} },
});
hotel.serve(tourFlow, 'card', {
  command: card,
  effect: {
    call: async ({ deps, sagaId, data, succeed }) => (deps.charged.add(sagaId), succeed(data)),
    lookup: async ({ deps, sagaId, data, succeed }) => (deps.charged.has(sagaId) ? succeed(data) : undefined),
    reverse: async ({ deps, sagaId }) => deps.refunded.add(sagaId),
  },
});
export const reviewing = hotel.serve(tourFlow, 'review', {
  command: review,
  run: ({ wait }) => wait(),
  undo: 'nothing',
});
export const ticketing = hotel.serve(tourFlow, 'ticket', {
  command: ticket,
  phase: 'pivot',
  run: ({ data, succeed, refuse, wait }) =>
    data.n === 7 ? refuse(data) : data.n === 5 ? wait() : succeed(data),
});
hotel.serve(tourFlow, 'payout', {
  command: payout,
  phase: 'after-pivot',
  run: ({ data, succeed }) => succeed(data),
});

export const [Ordered, Packed, Paid, GoAhead] = [
  counted('box.ordered'),
  counted('box.packed'),
  counted('box.paid'),
  counted('box.go'),
];
export const [Sent, Unsent, Delivered, Lost] = [
  counted('box.sent'),
  counted('box.unsent'),
  counted('box.delivered'),
  counted('box.lost'),
];
const boxFlow = flow('box', { version: 1, starts: Ordered, completes: Delivered, cancels: Lost });

/** Without `commits`, the pivot follows the other steps directly, and races the deadline. */
export function postOf({ commits }: { commits: boolean }) {
  const post = participant('post');
  const ready = all({ packed: Packed, paid: Paid });
  const endings = {
    complete: { on: Sent, run: () => ({ n: 0 }) },
    cancel: { on: [Unsent], deadline: '60s', run: () => ({ n: 0 }) },
  } as const;
  const box = commits
    ? post.origin(boxFlow, {
        ...endings,
        commit: { on: ready, emits: GoAhead, refusal: Unsent, run: () => ({ n: 1 }) },
      })
    : post.origin(boxFlow, endings);
  for (const [name, succeeds] of [
    ['pack', Packed],
    ['pay', Paid],
  ] as const) {
    const undo = { emits: counted(`box.un${name}`), run: () => ({ n: 0 }) };
    post.step(boxFlow, name, { on: Ordered, succeeds, run: ({ data, succeed }) => succeed(data), undo });
  }
  post.step(boxFlow, 'send', {
    phase: 'pivot',
    on: commits ? GoAhead : Packed,
    succeeds: Sent,
    refuses: Unsent,
    run: ({ sagaId, data, succeed, refuse }) => (sagaId.startsWith('odd') ? refuse(data) : succeed(data)),
  });
  return { post, box };
}

export const { post, box } = postOf({ commits: true });
