import { NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { trace } from '@opentelemetry/api';
import { expect, onTestFinished, test } from 'vitest';
import { type Environment, readEnvironment } from '../../src/host/environment.ts';
import { traceEnvironment } from '../../src/host/trace-environment.ts';
import { hasTracingSdk } from '../../src/telemetry/tracing.ts';

const read = (env: Environment) => readEnvironment({ protocol: traceEnvironment }, env).protocol;
const collector = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:4318' };

test.each([
  [{}, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, undefined],
  [{ ...collector, OTEL_SDK_DISABLED: 'TRUE' }, undefined],
  [{ ...collector, OTEL_TRACES_EXPORTER: 'none', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, undefined],
  [collector, 'http/protobuf'],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'http://127.0.0.1:4318/v1/traces' }, 'http/protobuf'],
  [{ ...collector, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' }, 'http/json'],
  [
    { ...collector, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc', OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json' },
    'http/json',
  ],
])('%j sends traces by %s', (env, protocol) => {
  expect(read(env)).toBe(protocol);
});

test('an address with no scheme and a protocol that is not spoken are both named', () => {
  expect(() =>
    read({ OTEL_EXPORTER_OTLP_ENDPOINT: 'collector:4317', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }),
  ).toThrow(/ENDPOINT: must be an http.*\n.*PROTOCOL: must be http\/protobuf or http\/json/);
});

test("a program's own SDK is noticed", () => {
  expect(hasTracingSdk()).toBe(false);
  trace.setGlobalTracerProvider(new NodeTracerProvider());
  onTestFinished(() => trace.disable());
  expect(hasTracingSdk()).toBe(true);
});
