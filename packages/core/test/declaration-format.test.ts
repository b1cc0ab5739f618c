import { expect, test } from 'vitest';
import { type Announcement, jsonOf, parseAnnouncement } from '../src/declare/declaration.ts';
import { declarationOf, definitionOf } from '../src/declare/definition.ts';
import { participant } from '../src/index.ts';
import { type HandlerDeclaration, modelOf } from '../src/kinds/kinds.ts';

const mail: HandlerDeclaration = { kind: 'reaction', name: 'mail', on: ['a'], once: 'per-event', emits: [] };
const sms = { ...mail, name: 'sms' };
const future = { kind: 'lottery', name: 'draw' } as unknown as HandlerDeclaration;
/** As release 0.1 wrote them: with no format. */
const released: Announcement = {
  name: 'post',
  handlers: [mail],
  publishes: [],
  schemas: { a: { type: 'record', anything: [{ goes: true }] } },
  consumerGroup: 'post',
  topics: { a: 'a' },
};
const read = (changes: object) => parseAnnouncement(JSON.stringify({ ...released, ...changes }));

test('a declaration says its format, and one that says none is read whole', () => {
  expect(jsonOf(declarationOf(definitionOf(participant('post'))))).toMatchObject({ format: 1 });
  expect(read({})).toStrictEqual(released);
});

test.each<[string, object, HandlerDeclaration[]]>([
  ['the lottery "draw"', { moreHandlers: [future, sms] }, [mail, sms]],
  ['the lottery "draw"', { handlers: [future, mail] }, [mail]],
  ['the reaction "sms"', { handlers: [mail, { ...sms, once: 'per-day' }] }, [mail]],
  ['handlers[0]', { handlers: [null, mail] }, [mail]],
  ['the field handlers[0].delayMs', { handlers: [{ ...mail, delayMs: 1 }] }, [mail]],
  ['the field region', { region: 'eu' }, [mail]],
  ['format 2', { format: 2 }, [mail]],
  ['format 2', { format: 2, handlers: { mail } }, []],
])('a reader keeps what it knows, and says that it left out %s (case %#)', (unread, changes, handlers) => {
  const announcement = read(changes);
  expect(announcement).toMatchObject({ name: 'post', unread });
  expect(announcement?.handlers).toEqual(handlers);
});

test('what was left out is told briefly, however much it is', () => {
  const fields = Object.fromEntries(Array.from({ length: 1000 }, (_, at) => ['x'.repeat(at + 200), 1]));
  expect(read(fields)?.unread).toMatch(/^.{1,700}, and 995 more$/);
});

test('a new kind is written where release 0.1 does not look', () => {
  expect(jsonOf({ ...released, handlers: [future, mail] })).toEqual({ ...released, moreHandlers: [future] });
  expect(jsonOf(released)).toEqual(released);
});

test('a handler that a newer copy of the package declared is refused by name', () => {
  expect(() => modelOf(future)).toThrow('"draw" is of the kind "lottery", which this release');
});
