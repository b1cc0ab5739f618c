import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { Unavailable } from '../../src/errors.ts';
import { framed } from '../../src/wire/framing.ts';
import { readAny } from '../../src/wire/read-event.ts';
import { schemaRegistry } from '../../src/wire/registry.ts';
import { skipWaits } from '../support/skip-waits.ts';

// The faults that a real registry cannot be made to show. The provisioning tests ask a real one.

type Answer = (response: ServerResponse) => unknown;
const json =
  (status: number, body: unknown): Answer =>
  (response) =>
    response.writeHead(status).end(JSON.stringify(body));
const found = json(200, { id: 7, schema: '"string"' });
const auth = { username: 'service', password: 'hunter2' };

async function registryThat(answer: Answer, timeoutMs?: number) {
  const state = { answer, requests: [] as { request: IncomingMessage; body: string }[] };
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      state.requests.push({ request, body });
      state.answer(response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/base/`;
  return { state, close, registry: schemaRegistry({ url, auth }, timeoutMs) };
}

test.each<[string, Answer, string]>([
  ['a reset', (response) => response.destroy(), 'cannot be reached'],
  ['silence', () => {}, 'no answer in'],
  ['half an answer', (response) => response.write('{"sch', () => response.destroy()), 'cannot be reached'],
  ['500', json(500, { error_code: 50001, message: 'store is down' }), 'store is down'],
  ['503 with a body of null', json(503, null), 'answered 503'],
  ['429', json(429, {}), 'answered 429'],
  ['401', json(401, { error_code: 401 }), 'credentials'],
  ['403', json(403, { error_code: 40301 }), 'credentials'],
  ["a proxy's 404", (response) => response.writeHead(404).end('<h1>Not Found</h1>'), "URL's path"],
  ["a wrong path's 404", json(404, { error_code: 404, message: 'HTTP 404 Not Found' }), "URL's path"],
  ['a login page', (response) => response.end('<h1>Sign in</h1>'), "URL's path"],
])('%s is an outage, and is not remembered', async (_, answer, message) => {
  const { registry, state } = await registryThat(answer, 500);
  const errors = await Promise.all(
    [registry.textOf(7), registry.idOf('a-value', '"string"')].map((each) => each.catch((error) => error)),
  );
  for (const error of errors) {
    expect(error).toBeInstanceOf(Unavailable);
    expect(error.message).toContain(message);
    expect(inspect(error, { depth: null })).not.toContain(auth.password);
  }
  state.answer = found;
  expect([await registry.textOf(7), await registry.idOf('a-value', '"string"')]).toEqual(['"string"', 7]);
});

test('a refused connection is an outage, but what is known stays known', async () => {
  const { registry, close } = await registryThat(found);
  await registry.textOf(7);
  close();
  await expect(registry.textOf(8)).rejects.toThrow(Unavailable);
  await expect(registry.textOf(8)).rejects.toThrow('ECONNREFUSED');
  expect(await registry.textOf(7)).toBe('"string"');
});

test("only the registry's own word makes a schema unknown", async () => {
  const { registry, state } = await registryThat(json(404, { error_code: 40403 }));
  skipWaits();
  await expect(registry.textOf(7)).rejects.toMatchObject({ kind: 'unknown-schema' });
  await expect(registry.idOf('a-value', '"string"')).rejects.toMatchObject({ code: 'NOT_PROVISIONED' });
  state.answer = json(200, { schema: '{}', schemaType: 'JSON' });
  await expect(registry.textOf(7)).rejects.toMatchObject({ kind: 'unknown-schema' });
});

test('many callers make one request, which looks the text up and registers nothing', async () => {
  const { registry, state } = await registryThat(found);
  await Promise.all(Array.from({ length: 50 }, () => registry.textOf(7)));
  await Promise.all(Array.from({ length: 50 }, () => registry.idOf('a-value', '"string"')));
  expect(state.requests.map(({ request, body }) => [request.method, request.url, body])).toEqual([
    ['GET', '/base/schemas/ids/7', ''],
    ['POST', '/base/subjects/a-value', JSON.stringify({ schema: '"string"' })],
  ]);
  expect(state.requests[0]!.request.headers.authorization).toBe(`Basic ${btoa('service:hunter2')}`);
});

test('an address that is no URL is refused at once', () => {
  expect(() => schemaRegistry({ url: 'registry:8081' })).toThrow('http:// or https://');
});

test("a schema's GUID may travel in a header", async () => {
  const { registry, state } = await registryThat(found);
  const headers = { __value_schema_id: Buffer.from('0100112233445566778899aabbccddeeff', 'hex') };
  const value = framed({ key: null, value: Buffer.from('\x04hi'), headers });
  expect(await readAny(registry, value)).toMatchObject({ data: 'hi' });
  expect(state.requests[0]!.request.url).toBe('/base/schemas/guids/00112233-4455-6677-8899-aabbccddeeff');
});
