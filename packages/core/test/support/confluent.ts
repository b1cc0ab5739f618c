import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

interface Stored {
  readonly context: string;
  readonly subject: string;
  readonly version: number;
  readonly id: number;
  readonly schema: string;
  readonly references?: { name: string; subject: string; version: number }[];
  /** The text with its references written in, which a look-up matches too. */
  readonly resolved?: string;
}

export type Reply = [status: number, body: object, headers?: Record<string, string>];
export const NO_SCHEMA: Reply = [404, { error_code: 40403, message: 'Schema not found' }];

/**
 * A mock of the ways in which Confluent's registry differs from the local stack's, after its class
 * `AbstractSchemaRegistry`: each context numbers its own schemas; a look-up of a text or a version in the default
 * context falls back to the others, and a look-up of an id does not; a text matches a version that has references.
 */
export async function confluent(tls?: https.ServerOptions) {
  const stored: Stored[] = [];
  const rules = new Map<string, string>();
  const mock = {
    url: '',
    stored,
    requests: [] as IncomingMessage[],
    /** Answers in the registry's place, as a gateway or a lagging node would. */
    intercept: (() => undefined) as (request: IncomingMessage) => Reply | undefined,
    add: (entry: Omit<Stored, 'id' | 'version' | 'context'>, context = '') => {
      const neighbours = stored.filter((each) => each.context === context);
      const version = neighbours.filter(({ subject }) => subject === entry.subject).length + 1;
      stored.push({ ...entry, context, version, id: neighbours.length + 1 });
      return stored.at(-1)!;
    },
  };

  function answer(method: string, path: string, body: { schema: string; compatibility: string }): Reply {
    const [, context = '', rest = ''] = /^(?:\/contexts\/(\.[^/]+))?\/([^?]*)/.exec(path)!;
    const [root, subject = '', below, version] = rest.split('/').map(decodeURIComponent);
    const own = stored.filter((each) => each.context === context);
    const namesakes = [...own.toReversed(), ...(context ? [] : stored)].filter(
      (each) => each.subject === subject,
    );
    const matches = (each: Stored) => [each.schema, each.resolved].includes(body.schema);

    if (root === 'schemas') {
      const { schema, references } = own.find(({ id }) => id === Number(below)) ?? {};
      return schema ? [200, { schema, references }] : NO_SCHEMA;
    }
    if (root === 'config') {
      if (method === 'PUT') rules.set(context + subject, body.compatibility);
      return [200, { compatibilityLevel: rules.get(context + subject) ?? 'BACKWARD' }];
    }
    if (method === 'POST' && below) {
      const known = own.find((each) => each.subject === subject && matches(each));
      return [200, { id: (known ?? mock.add({ subject, schema: body.schema }, context)).id }];
    }
    const found = namesakes.find((each) =>
      method === 'POST' ? matches(each) : version === 'latest' || each.version === Number(version),
    );
    if (!found) return [404, { error_code: namesakes.length > 0 ? 40403 : 40401 }];
    const { id, schema, references } = found;
    const qualified = found.context ? `:${found.context}:${subject}` : subject;
    return [200, { subject: qualified, version: found.version, id, schema, references }];
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const body = JSON.parse((await text(request)) || '{}');
    mock.requests.push(request);
    const [status, reply, headers] = mock.intercept(request) ?? answer(request.method!, request.url!, body);
    response.writeHead(status, headers).end(JSON.stringify(reply));
  }

  const server = tls ? https.createServer(tls) : http.createServer();
  server.on('request', (request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  mock.url = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return mock;
}
