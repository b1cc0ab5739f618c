import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

type Attributes = { key: string; value: { stringValue?: string } }[];

interface Export {
  resourceSpans: {
    resource: { attributes: Attributes };
    scopeSpans: {
      spans: {
        traceId: string;
        spanId: string;
        parentSpanId?: string;
        name: string;
        attributes: Attributes;
        status: { message?: string };
      }[];
    }[];
  }[];
}

const valueOf = (attributes: Attributes, key: string) =>
  attributes.find((attribute) => attribute.key === key)?.value.stringValue;

/** An OTLP/HTTP collector on loopback. It reads JSON, and keeps protobuf as bytes. */
export async function startCollector() {
  const exports: Export[] = [];
  const protobuf: Buffer[] = [];
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      if (request.url !== '/v1/traces') return response.writeHead(404).end();
      if (request.headers['content-type'] === 'application/json') exports.push(JSON.parse(body.toString()));
      else protobuf.push(body);
      return response.end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const spansOf = (sagaId: string) =>
    exports
      .flatMap(({ resourceSpans }) => resourceSpans)
      .flatMap(({ resource, scopeSpans }) =>
        scopeSpans
          .flatMap(({ spans }) => spans)
          .filter(({ attributes }) => valueOf(attributes, 'quadrille.saga_id') === sagaId)
          .map((span) => ({
            ...span,
            service: valueOf(resource.attributes, 'service.name'),
            action: valueOf(span.attributes, 'quadrille.action'),
          })),
      );
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, spansOf, protobuf, close };
}
