import { createServer, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { memoryRegistry } from '../memory/registry.ts';
import { type Listening, listenOnLoopback } from './loopback.ts';

type Answer = readonly [status: number, body: unknown];
type Route = (names: readonly string[], body: Record<string, unknown>) => Answer | Promise<Answer>;

const notFound = (code: number, what: string): Answer => [
  404,
  { error_code: code, message: `No such ${what}.` },
];

/** The registry in memory, behind as much of Confluent's API as Quadrille uses. Only `provision` judges compatibility. */
export function serveRegistry(): Promise<Listening> {
  const routes = Object.entries(routesOfRegistry());

  async function answer(request: IncomingMessage): Promise<Answer> {
    const line = `${request.method} ${request.url?.split('?')[0]}`;
    for (const [pattern, route] of routes) {
      const names = new RegExp(`^${pattern.replaceAll('*', '([^/]+)')}$`).exec(line)?.slice(1);
      if (names)
        return route(
          names.map(decodeURIComponent),
          request.method === 'GET' ? {} : Object(await json(request)),
        );
    }
    return notFound(404, 'route in the embedded registry');
  }

  return listenOnLoopback(
    createServer((request, response) => {
      void answer(request)
        .catch((error: Error): Answer => [400, { error_code: 400, message: error.message }])
        .then(([status, body]) =>
          response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
        );
    }),
  );
}

function routesOfRegistry(): Record<string, Route> {
  const registry = memoryRegistry();
  const subjects = new Map<string, string[]>();
  const rules = new Map<string, unknown>();
  const schemasOf = (subject: string): string[] => subjects.get(subject) ?? [];

  async function versionAt(subject: string, index: number, missing: Answer): Promise<Answer> {
    if (!subjects.has(subject)) return notFound(40401, 'subject');
    const schema = schemasOf(subject)[index];
    if (schema === undefined) return missing;
    return [200, { subject, version: index + 1, id: await registry.idOf(subject, schema), schema }];
  }

  return {
    'GET /config': () => [200, { compatibilityLevel: 'NONE' }],
    'GET /config/*': ([subject = '']) => [200, { compatibilityLevel: rules.get(subject) ?? 'NONE' }],
    'PUT /config/*'([subject = ''], { compatibility }) {
      rules.set(subject, compatibility);
      return [200, { compatibility }];
    },
    'GET /schemas/ids/*': ([id]) =>
      registry.textOf(Number(id)).then(
        (schema) => [200, { schema }],
        () => notFound(40403, 'schema'),
      ),
    'POST /subjects/*': ([subject = ''], { schema }) =>
      versionAt(subject, schemasOf(subject).indexOf(String(schema)), notFound(40403, 'schema')),
    async 'POST /subjects/*/versions'([subject = ''], { schema }) {
      if (typeof schema !== 'string') return [422, { error_code: 42201, message: 'Give a "schema".' }];
      subjects.set(subject, [...new Set([...schemasOf(subject), schema])]);
      return [200, { id: await registry.idOf(subject, schema) }];
    },
    'GET /subjects/*/versions/*'([subject = '', version]) {
      const number = version === 'latest' ? schemasOf(subject).length : Number(version);
      return versionAt(subject, number - 1, notFound(40402, 'version'));
    },
  };
}
