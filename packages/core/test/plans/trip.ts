import { command, event, flow, participant, plan, type Transaction } from '../../src/index.ts';
import { counted, migrations, Script, write } from '../runtime/fixture.ts';

export const Begun = event<{ rooms: number[]; isDoubtful: boolean }>('trip.begun', {
  type: 'record',
  name: 'Begun',
  fields: [
    { name: 'rooms', type: { type: 'array', items: 'int' } },
    { name: 'isDoubtful', type: 'boolean' },
  ],
});
export const [Booked, Dropped] = [counted('trip.booked'), counted('trip.dropped')];
export const tripFlow = flow('trip', { version: 1, starts: Begun, completes: Booked, cancels: Dropped });

const commandOf = (name: string, canRefuse = true) =>
  command(name, {
    asks: counted(`${name}.asked`),
    succeeds: counted(`${name}.done`),
    refuses: canRefuse ? counted(`${name}.refused`) : undefined,
  });
export const commands = {
  room: commandOf('room'),
  card: commandOf('card'),
  review: commandOf('review'),
  ticket: commandOf('ticket'),
  payout: commandOf('payout', false),
};

/** Rooms, a card beside a review that may wait, a ticket that cannot be taken back, and a payout for each room. */
export function tripOf({ version = 1 } = {}) {
  const versioned = { ...tripFlow, version };
  const [desk, supplier] = [participant('desk', { migrations }), participant('supplier', { migrations })];
  const functions = new Map<number, () => void>();
  const steps = plan(versioned)
    .each(
      'rooms',
      ({ start }) => start.rooms.map((n) => ({ n, at: new Date(n) })),
      (room) => room.ask('room', commands.room, ({ item }) => ({ n: item.at.getTime() })),
      { atOnce: 2 },
    )
    .together(
      (card) =>
        card.ask('card', commands.card, ({ rooms }) => {
          const n = rooms.reduce((sum, { room }) => sum + room.n, 0);
          functions.get(n)?.();
          return { n };
        }),
      (risk) =>
        risk.when(
          'doubtful',
          ({ start }) => start.isDoubtful,
          (then) => then.ask('review', commands.review, () => ({ n: 0 }), { timeout: '1h' }),
        ),
    )
    .pivot('ticket', commands.ticket, ({ card, review }) => ({ n: card.n + (review?.n ?? 0) }))
    .each(
      'payouts',
      ({ rooms }) => rooms,
      (each) => each.ask('payout', commands.payout, ({ item }) => item.room),
    );
  const trip = desk.orchestrate(versioned, {
    plan: steps,
    deadline: '2h',
    retry: ['50ms'],
    complete: { run: ({ answers }) => ({ n: answers.ticket.n + answers.payouts.length }) },
    cancel: { run: async ({ tx, sagaId, cause }) => (await write(tx, sagaId, cause), { n: 0 }) },
  });

  /** A scene can return `wait` or `refuse`. Scenes are named `<saga> <what>`. */
  const scenes = new Script<Transaction>();
  const does =
    (what: string) =>
    async ({ tx, sagaId, ask }: { tx: Transaction; sagaId: string; ask?: string }) => {
      await write(tx, sagaId, `${what}${ask}`);
      return scenes.play(`${sagaId} ${what}${ask}`, tx);
    };
  const serve = (name: keyof typeof commands, more: object) =>
    supplier.serve(versioned, name, {
      command: commands[name],
      retry: [],
      async run(context) {
        const scene = await does('')(context);
        return scene === 'wait'
          ? context.wait()
          : scene === 'refuse'
            ? context.refuse(context.data)
            : context.succeed(context.data);
      },
      ...more,
    });
  const undo = { run: does('undo ') };
  const served = {
    room: serve('room', { undo, confirm: does('confirm ') }),
    card: serve('card', { undo }),
    review: serve('review', { undo: 'nothing' }),
    ticket: serve('ticket', { phase: 'pivot' }),
    payout: serve('payout', { phase: 'after-pivot', retry: ['20ms'] }),
  };
  return { desk, supplier, trip, steps, served, scenes, functions };
}
