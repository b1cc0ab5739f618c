import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { Unavailable } from '../../src/errors.ts';
import { createMetrics } from '../../src/host/process.ts';
import { createServer, listen } from '../../src/host/server.ts';

async function server(token?: string, problems: string[] = []) {
  const health = () => ({ ready: problems.length === 0, problems });
  const logger = pino({ enabled: false });
  const app = await createServer({ name: 'test', token, logger, metrics: createMetrics(), health });
  const body = z.strictObject({ lines: z.array(z.object({ count: z.int() })) });
  app.post('/echo', { schema: { body, response: { 200: body } } }, (request) => request.body);
  app.post('/poke', () => ({}));
  app.get('/down', () => Promise.reject(new Unavailable('db.internal refused')));
  app.get('/broken', () => Promise.reject(new Error('a secret')));
  onTestFinished(() => app.close());
  return app;
}

const json = { 'content-type': 'application/json' };

describe('the server', () => {
  test('names the field that is wrong', async () => {
    const reply = await (
      await server()
    )
      .inject()
      .post('/echo')
      .body({ lines: [{ count: 1 }, { count: 'x' }] });
    expect(reply.headers['content-type']).toContain('application/problem+json');
    expect(reply.json()).toMatchObject({ status: 400, errors: [{ field: 'lines[1].count' }] });
  });

  test.each([
    [400, { method: 'POST', url: '/echo', headers: json, body: '{' }],
    [400, { method: 'POST', url: '/echo', headers: json, body: '' }],
    [400, { url: '/echo/%zz' }],
    [403, { url: '/metrics', headers: { host: 'rebound.example' } }],
    [403, { method: 'POST', url: '/poke', headers: { 'sec-fetch-site': 'cross-site' } }],
    [404, { url: '/nowhere' }],
    [413, { method: 'POST', url: '/echo', headers: json, body: ' '.repeat(2 ** 21) }],
    [415, { method: 'POST', url: '/echo', headers: { 'content-type': 'text/plain' }, body: '{}' }],
    [500, { url: '/broken' }],
    [503, { url: '/down' }],
  ] as const)('answers %i as a problem, with no internal detail', async (status, request) => {
    const reply = await (await server()).inject(request);
    expect(reply.headers['content-type']).toContain('application/problem+json');
    expect([reply.statusCode, reply.json().status]).toEqual([status, status]);
    expect(reply.headers['retry-after']).toBe(status === 503 ? '1' : undefined);
    expect(reply.body).not.toMatch(/secret|internal refused/);
  });

  test('takes a byte order mark, a trailing slash and an empty body', async () => {
    const app = await server();
    const reply = await app.inject().post('/echo/').headers(json).body('\uFEFF{"lines":[]}\r\n');
    expect(reply.json()).toEqual({ lines: [] });
    expect((await app.inject().post('/poke').headers(json)).statusCode).toBe(200);
  });

  test('wants the token everywhere but on the probes', async () => {
    const app = await server('right');
    const status = async (url: string, authorization = '') =>
      (await app.inject({ url, headers: { authorization } })).statusCode;
    expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 200]);
    for (const url of ['/metrics', '/openapi.json', '/nowhere']) expect(await status(url)).toBe(401);
    expect(await status('/metrics', 'Bearer righ')).toBe(401);
    expect(await status('/metrics', 'bearer right')).toBe(200);
  });

  test('says why it is not ready', async () => {
    const reply = await (await server(undefined, ['Kafka is down.'])).inject('/readyz');
    expect(reply.json()).toMatchObject({ status: 503, ready: false, problems: ['Kafka is down.'] });
  });

  test('describes its routes and their errors', async () => {
    const { paths } = (await (await server()).inject('/openapi.json')).json();
    const { requestBody, responses } = paths['/echo'].post;
    expect(requestBody.content['application/json'].schema.required).toEqual(['lines']);
    expect(responses.default.content['application/problem+json'].schema.required).toContain('detail');
  });

  test('names a port that is taken', async () => {
    const port = Number(new URL(await listen(await server(), { host: '127.0.0.1', port: 0 })).port);
    await expect(listen(await server(), { host: '127.0.0.1', port })).rejects.toThrow(
      `${port}: another program`,
    );
  });
});
