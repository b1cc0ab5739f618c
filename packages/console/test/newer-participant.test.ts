import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { startConsole } from '../src/index.ts';
import { announce, seats, trips } from './trip.ts';

test('a console shows what it can of a newer participant, even one that an older console passed over', async () => {
  const box = await sandbox([trips, seats]);
  onTestFinished(() => box.close());
  const database = await box.createDatabase();
  await announce(box, trips);
  await announce(box, seats, { moreHandlers: [{ kind: 'lottery', name: 'draw' }] });

  async function expectShown() {
    const running = await startConsole({
      ...box.cluster,
      database,
      port: 0,
      logger: pino({ enabled: false }),
    });
    try {
      await expect
        .poll(async () => (await fetch(`${running.url}/api/overview`)).json(), { timeout: 20_000 })
        .toMatchObject({
          flows: [{ events: expect.arrayContaining([expect.objectContaining({ handler: 'hold' })]) }],
          participants: [{ name: 'seats', unread: 'the lottery "draw"' }, { name: 'trips' }],
        });
    } finally {
      await running.stop();
    }
  }

  await expectShown();
  // A console that cannot read an announcement stores its offset, and nothing else.
  await box.query(database, `delete from console.announcements where participant = 'seats'`);
  await expectShown();
});
