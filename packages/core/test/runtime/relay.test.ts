import { expect, onTestFinished, test, vi } from 'vitest';
import { Relay } from '../../src/runtime/relay.ts';
import { Troubles } from '../../src/telemetry/troubles.ts';
import { systemTimers } from '../../src/timing.ts';
import { silent } from './fixture.ts';

/** A relay whose table is always empty, and the keys of each request that it makes. */
function relayOfNotes() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const requests: string[][] = [];
  const setup = {
    definition: { name: 'clerk' },
    timers: systemTimers,
    undertake: (_, work) => work(),
    database: { query: async () => [], transaction: async () => [] },
  };
  const transport = { send: async (_, records) => void requests.push(records.map(({ key }) => key)) };
  const relay = new Relay(setup as never, transport as never, new Troubles(silent), String);
  const send = (key: string, lingerMs: number) =>
    relay.onCommitted(
      [{ id: key, key, event: 'note', schema: null, body: Buffer.of(), headers: {}, solitary: true }],
      lingerMs,
    );
  return { relay, send, requests };
}

test('the last of a run of commits goes at once, with those before it', async () => {
  const { send, requests } = relayOfNotes();
  send('a', 25);
  send('b', 0);
  send('c', 0);
  await vi.advanceTimersByTimeAsync(0);
  expect(requests).toEqual([['a', 'b'], ['c']]);
});

test('events wait only a moment for a commit that does not come, and not past a stop', async () => {
  const { relay, send, requests } = relayOfNotes();
  send('a', 25);
  await vi.advanceTimersByTimeAsync(20);
  send('b', 25);
  await vi.advanceTimersByTimeAsync(5);
  send('c', 25);
  await relay.stop();
  expect(requests).toEqual([['a', 'b'], ['c']]);
});
