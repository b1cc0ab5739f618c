import { describe, expect, it } from 'vitest';
import { all, event, flow, participant, since } from '../src/index.ts';
import { Cancelled, Completed, jobFlow, Started, Undone, Worked } from './runtime/fixture.ts';

const run = () => Promise.reject(new Error('never run'));
const step = (options: object) => () =>
  participant('p').step(jobFlow, 'work', { on: Started, succeeds: Worked, run, ...options });
const cancel = { on: [], deadline: '1s', run } as const;

describe('a wrong declaration', () => {
  it.each<[string, () => unknown, RegExp]>([
    ['a name that no topic could have', () => participant('my service'), /not a valid participant name/],
    ['one event in two roles', () => flow('f', { ...jobFlow, cancels: Completed }), /Give each its own/],
    [
      'an event whose schema failed to import',
      () => event('e', undefined as never),
      /declared with undefined/,
    ],
    ['an event whose schema is null', () => event('e', null as never), /declared with null/],
    ['a field other than a reason', () => event('e', 'amount' as never), /write "e.avsc"/],
    ['a list of fields', () => event('e', ['reason'] as never), /Pass "reason"/],
    ['version zero', () => flow('f', { ...jobFlow, version: 0 }), /whole number from 1/],
    ['a step with no work', step({ run: undefined }), /does nothing/],
    ['a step that its own undo triggers', step({ on: Cancelled }), /both triggered and ended/],
    ['a duration with no unit', step({ retry: ['5'] }), /Write a number and a unit/],
    [
      'an undo that leaves its call',
      step({ effect: { call: run }, undo: { emits: Undone, run } }),
      /Add "effect.reverse"/,
    ],
    ['both ways to roll out', step({ from: 'now', since: 2 }), /both "from" and "since"/],
    ['two schemas for one event', step({ succeeds: event(Started.name, Worked.schema) }), /two schemas/],
    ['a join of one event twice', () => all({ a: Started, b: Started }), /twice/],
    [
      'a join that old sagas could not finish',
      () => all({ a: since(2, Started) }),
      /at least one without since/,
    ],
    [
      'an origin that its start completes',
      () => participant('p').origin(jobFlow, { complete: { on: Started, run }, cancel }),
      /two meanings/,
    ],
  ])('is refused at once: %s', (_, declare, message) => {
    expect(declare).toThrow(message);
  });

  it('is refused when two handlers share a name', () => {
    const service = participant('p');
    service.reaction('same', { on: Started, run });
    expect(() => service.reaction('same', { on: Worked, run })).toThrow(/two handlers named "same"/);
  });

  it('lists every wrong option at start, before connecting', async () => {
    const starting = participant('p').start({
      database: '',
      kafka: { brokers: [] },
      registry: { url: 'registry' },
    });
    await expect(starting).rejects.toThrow(
      /"database" is missing.*"kafka.brokers" is empty.*"registry.url" is not a URL/,
    );
  });
});
