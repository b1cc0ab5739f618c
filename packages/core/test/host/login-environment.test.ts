import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clusterFromEnvironment } from '../../src/host/cluster-environment.ts';

function loginWith(variables: Record<string, string>) {
  const { sasl } = clusterFromEnvironment({
    KAFKA_BROKERS: '127.0.0.1:9092',
    SCHEMA_REGISTRY_URL: 'http://127.0.0.1:8081',
    KAFKA_SASL_MECHANISM: 'OAUTHBEARER',
    ...variables,
  }).kafka;
  if (sasl?.mechanism !== 'oauthbearer') throw new Error('It does not log in with a token.');
  return sasl;
}

function fileWith(name: string, content: string) {
  const folder = mkdtempSync(join(tmpdir(), 'quadrille #'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function identityProvider() {
  const provider = { status: 200, requests: [] as string[] };
  const server = createServer((request, response) => void answer(request, response));
  async function answer(request: IncomingMessage, response: ServerResponse) {
    const count = provider.requests.push(
      `${atob(request.headers.authorization!.slice(6))} ${await text(request)}`,
    );
    const body =
      provider.status === 200
        ? { access_token: `t${count}`, expires_in: '600' }
        : { error: 'invalid_client' };
    response.writeHead(provider.status).end(JSON.stringify(body));
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { token } = loginWith({
    KAFKA_OAUTH_TOKEN_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/token`,
    KAFKA_OAUTH_CLIENT_ID: 'order',
    KAFKA_OAUTH_CLIENT_SECRET: 'a:b',
    KAFKA_OAUTH_SCOPE: 'kafka all',
  });
  return { provider, token };
}

test('a token from an endpoint is shared, renewed at half its life, and outlasts an outage', async () => {
  const { provider, token } = await identityProvider();
  const began = Date.now();
  const clock = vi.spyOn(Date, 'now');
  onTestFinished(() => clock.mockRestore());
  const after = async (seconds: number) => {
    clock.mockReturnValue(began + seconds * 1000);
    return token();
  };
  expect([...(await Promise.all([after(0), after(0)])), await after(299)]).toEqual(['t1', 't1', 't1']);
  expect(provider.requests).toEqual(['order:a%3Ab grant_type=client_credentials&scope=kafka+all']);
  expect(await after(300)).toBe('t2');
  provider.status = 401;
  expect(await after(899)).toBe('t2');
  await expect(after(900)).rejects.toThrow('The token endpoint answered 401 (invalid_client)');
});

test('a token file is read at each login, however it was saved', async () => {
  const path = fileWith('token', '\uFEFFfirst\r\n');
  const { token, extensions } = loginWith({
    KAFKA_OAUTH_TOKEN_FILE: path,
    KAFKA_OAUTH_EXTENSIONS: 'logicalCluster=lkc-1, identityPoolId = a=b,',
  });
  expect(extensions).toEqual({ logicalCluster: 'lkc-1', identityPoolId: 'a=b' });
  expect(await token()).toBe('first');
  writeFileSync(path, 'second');
  expect(await token()).toBe('second');
});

test.each<[Record<string, string>, string]>([
  [{}, 'KAFKA_SASL_MECHANISM: needs exactly one of'],
  [
    { KAFKA_OAUTH_TOKEN_FILE: '.', KAFKA_OAUTH_TOKEN_MODULE: '.' },
    'KAFKA_SASL_MECHANISM: needs exactly one of',
  ],
  [{ KAFKA_OAUTH_TOKEN_MODULE: 'missing.mjs' }, 'KAFKA_OAUTH_TOKEN_MODULE: names a file that cannot be read'],
  [{ KAFKA_OAUTH_TOKEN_URL: 'http://127.0.0.1/token' }, 'needs KAFKA_OAUTH_CLIENT_ID and'],
  [{ KAFKA_OAUTH_TOKEN_URL: 'http://a:b@127.0.0.1/token' }, 'must not hold a user or a password'],
  [{ KAFKA_OAUTH_TOKEN_FILE: '.', KAFKA_OAUTH_EXTENSIONS: 'lkc-1' }, 'must be name=value pairs'],
  [{ KAFKA_OAUTH_TOKEN_FILE: '.', KAFKA_SASL_MECHANISM: '' }, 'needs KAFKA_SASL_MECHANISM to be oauthbearer'],
  [{ KAFKA_SASL_MECHANISM: 'plain' }, 'needs KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD'],
])('%j is refused', (variables, problem) => {
  expect(() => loginWith(variables)).toThrow(problem);
});
