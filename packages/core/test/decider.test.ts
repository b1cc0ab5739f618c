import { describe, expect, it, vi } from 'vitest';
import { definitionOf } from '../src/declare/definition.ts';
import { command, event, flow, participant } from '../src/index.ts';

const schema = { type: 'record', name: 'Any', fields: [] } as const;
const [Asked, Held, Full, Freed, Done, Dropped] = ['asked', 'held', 'full', 'freed', 'done', 'dropped'].map(
  (name) => event(name, schema),
);
const trip = flow('trip', { version: 1, starts: Asked!, completes: Done!, cancels: Dropped! });

// oxlint-disable-next-line typescript/no-explicit-any
type Loose = Record<string, any>;

/** What the engine would run. Handlers are written loosely here, as JavaScript would let them be. */
function declared(options: Loose, how: 'step' | 'serve' = 'step'): Loose {
  const service = participant('service');
  const events = { succeeds: Held!, refuses: Full! };
  const trigger =
    how === 'step' ? { on: Asked, ...events } : { command: command('hold', { asks: Freed!, ...events }) };
  service[how](trip, 'hold', { ...trigger, ...options } as never);
  return definitionOf(service).handlers.get('hold')!.options;
}

const sagasOf = (...wanted: string[][]) => wanted.map((data, index) => ({ sagaId: `${index}`, data }));

function seats(more: Loose = {}) {
  const load = vi.fn(
    ({ keys }: Loose) =>
      new Map(keys.filter((key: string) => key !== 'none').map((key: string) => [key, { free: 1, log: [] }])),
  );
  const save = vi.fn();
  const decide = ({ sagaId, data, rows, succeed, refuse }: Loose) => {
    for (const key of data) {
      const row = rows.get(key);
      row?.log.push(sagaId);
      if (!row || --row.free < 0) return refuse({ key });
    }
    return succeed({}, { keep: sagaId });
  };
  const options = declared({ keys: ({ data }: Loose) => data, load, decide, save, ...more });
  return { load, save, run: options.run, runMany: options.runMany };
}

describe('in a group', () => {
  it('each saga sees what those before it took, and nothing that a refused one touched', async () => {
    const { load, save, runMany } = seats();
    const results = await runMany({ sagas: sagasOf(['c'], ['b', 'd', 'c'], ['b', 'a'], ['a']) });
    expect(results.map(({ outcome }: Loose) => outcome)).toEqual([
      'succeeded',
      'refused',
      'succeeded',
      'refused',
    ]);
    expect(load.mock.calls.map(([{ keys }]) => keys)).toEqual([['a', 'b', 'c', 'd']]);
    expect(save).toHaveBeenCalledOnce();
    const [{ changed, succeeded }] = save.mock.calls[0]!;
    expect([...changed]).toEqual([
      ['a', { free: 0, log: ['2'] }],
      ['b', { free: 0, log: ['2'] }],
      ['c', { free: 0, log: ['0'] }],
    ]);
    expect(succeeded.map(({ sagaId, kept }: Loose) => [sagaId, kept])).toEqual([
      ['0', '0'],
      ['2', '2'],
    ]);
  });

  it('a row that one saga adds is there for the next, and one that is only read is not saved', async () => {
    const { save, runMany } = seats({
      decide({ rows, refuse, wait }: Loose) {
        if (!rows.get('a') || rows.get('none')) return refuse({});
        rows.set('none', { since: new Date(0) });
        return wait();
      },
    });
    await runMany({ sagas: sagasOf(['a', 'none'], ['a', 'none']) });
    const [{ changed, succeeded, deferred }] = save.mock.calls[0]!;
    expect([[...changed.keys()], succeeded]).toEqual([['none'], []]);
    expect(deferred).toEqual([{ sagaId: '0', data: ['a', 'none'], outcome: 'waiting' }]);
  });

  it('a refusal drops changes to dates, maps, sets and bytes too', async () => {
    const fresh = () => ({
      at: new Date(0),
      by: new Map([['x', { n: 1 }]]),
      tags: new Set(['x']),
      bytes: Buffer.of(1),
    });
    const { runMany } = seats({
      load: () => new Map([['a', fresh()]]),
      decide({ rows, refuse }: Loose) {
        const row = rows.get('a');
        expect(row).toEqual(fresh());
        row.at.setTime(1);
        row.by.get('x').n = row.bytes[0] = 2;
        row.tags.clear();
        return refuse({});
      },
    });
    expect(await runMany({ sagas: sagasOf(['a'], ['a']) })).toHaveLength(2);
  });

  it('a decision that throws saves nothing', async () => {
    const { save, runMany } = seats({
      decide: ({ sagaId, succeed }: Loose) => succeed(JSON.parse(sagaId === '1' ? '{' : '{}')),
    });
    await expect(runMany({ sagas: sagasOf(['a'], ['b']) })).rejects.toThrow(SyntaxError);
    expect(save).not.toHaveBeenCalled();
  });
});

it('a lone saga loads nothing if it names no row, and saves nothing if it is refused', async () => {
  const { load, save, run } = seats();
  await run({ sagaId: 'refused', data: ['none'] });
  expect([load.mock.calls.length, save.mock.calls.length]).toEqual([1, 0]);
  await run({ sagaId: 'empty', data: [] });
  expect([load.mock.calls.length, save.mock.calls.length]).toEqual([1, 1]);
});

it("a served step's undo and confirm need only save, and are told the ask", async () => {
  const save = vi.fn();
  const { undo, confirm, confirmMany } = declared({ run() {}, undo: { save }, confirm: { save } }, 'serve');
  const saga = { sagaId: 'a', ask: 'held/1', done: 1, kept: 2 };
  expect(await undo.runMany({ sagas: [{ ...saga, reason: 'No.' }] })).toEqual([{}]);
  await confirm(saga);
  await confirmMany({ sagas: [saga] });
  expect(save.mock.calls.map(([{ sagas }]) => sagas)).toEqual([[{ ...saga, reason: 'No.' }], [saga], [saga]]);
});

it.each<[Loose, string]>([
  [{ run() {} }, 'has both "run" and "keys"'],
  [{ decide: undefined }, 'but no "decide"'],
  [{ load: undefined }, 'has "keys" but no "load"'],
  [{ async decide() {} }, '"decide" that is async'],
  [{ async keys() {} }, '"keys" that is async'],
  [{ undo: { emits: Freed, save() {} } }, 'The undo of "hold" has "save" but no "decide"'],
  [{ confirm: { decide() {} } }, 'The confirm of "hold" has no "save"'],
  [{ confirm: { save() {} }, confirmMany() {} }, 'Remove "confirmMany"'],
])('a mistake in the declaration is named at once: %#', (mistake, words) => {
  expect(() => seats(mistake)).toThrow(words);
});

it.each<[Loose, string]>([
  [{ keys: () => 7 }, 'something other than strings'],
  [{ keys: () => 'b' }, 'used the row "a", which its "keys" did not name'],
  [{ load: () => [] }, 'returned no Map'],
  [{ load: () => new Map([['A', {}]]) }, 'the string A, which is not among its "keys"'],
  [{ load: () => new Map([['a', new URL('urn:a')]]) }, 'a row of the class URL'],
  [{ decide: () => Promise.reject(new Error('Late')) }, '"decide" that is async'],
  [{ keys: () => Promise.reject(new Error('Late')) }, '"keys" that is async'],
  [{ save: undefined }, 'changed a row, but has no "save"'],
])('a mistake that shows only at work fails the handler: %#', async (mistake, words) => {
  await expect(seats(mistake).run({ sagaId: 'one', data: ['a'] })).rejects.toThrow(words);
});
