// No container runs here. These check what can be told from the files alone.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment } from 'kubernetes-models/apps/v1';
import { Job } from 'kubernetes-models/batch/v1';
import { PodDisruptionBudget } from 'kubernetes-models/policy/v1';
import { ConfigMap, Service } from 'kubernetes-models/v1';
import { describe, expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { clusterEnvironment } from '../../../packages/core/src/host/cluster-environment.ts';
import { readEnvironment } from '../../../packages/core/src/host/environment.ts';
import {
  databaseEnvironment,
  serverEnvironment,
} from '../../../packages/core/src/host/service-environment.ts';
import { DATABASES, PORTS, SERVICES } from '../../src/shop/services.ts';
import { read, ROOT } from './support.ts';

type Variables = Record<string, string>;

const WORKLOADS = ['order', 'inventory', 'payment', 'points', 'console'];
const dockerfile = read('infra/Dockerfile');
const [, PORT = ''] = /^ENV .*HOST=0\.0\.0\.0 PORT=(\d+)$/m.exec(dockerfile) ?? [];

/** The keys of the schemas that parse the environment, in the host and in that program's own source. */
function variablesReadBy(name: string) {
  const own =
    { gateway: 'infra/src/gateway', console: 'packages/console/src' }[name] ?? `services/${name}/src`;
  const files = ['packages/core/src/host', ...(name === 'provision' ? [] : [own])].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).flatMap((file) => (file.endsWith('.ts') ? read(join(folder, file)) : [])),
  );
  return files.join('').match(/\b[A-Z][A-Z_]+(?=: [a-z])/g);
}

function expectEnvironmentToFit(name: string, variables: Variables) {
  expect(variablesReadBy(name)).toEqual(expect.arrayContaining(Object.keys(variables)));
  const sections = {
    ...(name !== 'provision' && { server: serverEnvironment(0), database: databaseEnvironment }),
    ...(name !== 'gateway' && { cluster: clusterEnvironment }),
  };
  expect(() => readEnvironment(sections, { HOST: '0.0.0.0', PORT, ...variables })).not.toThrow();
}

test('the image runs as a user that is not root', () => {
  expect(dockerfile.split(/^FROM /m).at(-1)).toMatch(/^USER [1-9]\d*/m);
});

describe('the compose file', () => {
  const text = read('infra/compose.yaml').replaceAll(/\$\{API_TOKEN.*\}/g, 'token-1');
  const services: Record<string, { environment: Variables; ports?: string[]; volumes?: string[] }> = parse(
    text,
    { merge: true },
  ).services;

  test.each([...WORKLOADS, 'gateway', 'provision'])('gives %s what it needs, and nothing unread', (name) => {
    expectEnvironmentToFit(name, services[name]!.environment);
  });

  test.each(SERVICES)("gives %s the demo's port, and a database that is created", (name) => {
    expect(services[name]!.ports).toEqual([`127.0.0.1:${PORTS[name]}:${PORT}`]);
    expect(new URL(services[name]!.environment.DATABASE_URL!).pathname).toBe(`/${DATABASES[name]}`);
    expect(read('infra/databases.sql')).toContain(`create database ${DATABASES[name]};`);
  });

  test('publishes ports on loopback only, and mounts only files that exist', () => {
    const all = Object.values(services);
    expect(all.flatMap(({ ports = [] }) => ports).filter((port) => !port.startsWith('127.0.0.1:'))).toEqual(
      [],
    );
    const mounted = all.flatMap(({ volumes = [] }) => volumes).filter((volume) => volume.startsWith('.'));
    expect(mounted.filter((volume) => !existsSync(join(ROOT, 'infra', volume.split(':')[0]!)))).toEqual([]);
  });

  test('has Prometheus scrape every workload', () => {
    const [{ static_configs }] = parse(read('infra/monitoring/prometheus.yaml')).scrape_configs;
    expect(static_configs[0].targets).toEqual(WORKLOADS.map((name) => `${name}:${PORT}`));
  });
});

describe('the Kubernetes manifests', () => {
  const KINDS = { ConfigMap, Deployment, Job, PodDisruptionBudget, Service };
  const SECRETS: Variables = {
    'database-url': 'postgres://db/db',
    'api-token': 'a',
    'gateway-token': 'b',
    'read-only-token': 'c',
  };
  const { resources }: { resources: string[] } = parse(read('infra/kubernetes/kustomization.yaml'));
  const objects = resources.flatMap((file) =>
    parseAllDocuments(read(`infra/kubernetes/${file}`)).map((document) => document.toJS()),
  );
  const find = (kind: string, name: string) =>
    objects.find((object) => object.kind === kind && object.metadata.name === name);

  test('are all in the kustomization', () => {
    expect(readdirSync(join(ROOT, 'infra/kubernetes')).toSorted()).toEqual(
      [...resources, 'kustomization.yaml'].toSorted(),
    );
  });

  test.each(objects)("$kind $metadata.name fits Kubernetes's schema", (object) => {
    const Kind = KINDS[object.kind as keyof typeof KINDS];
    expect(object.apiVersion).toBe(Kind.apiVersion);
    expect(() => new Kind(object).validate()).not.toThrow();
  });

  test.each([...WORKLOADS, 'provision'])('give %s what it needs, and nothing unread', (name) => {
    const [container] = (find('Deployment', name) ?? find('Job', name)).spec.template.spec.containers;
    const variables = { ...find('ConfigMap', container.envFrom[0].configMapRef.name).data };
    for (const each of container.env ?? [])
      variables[each.name] = each.value ?? SECRETS[each.valueFrom.secretKeyRef.key];
    expectEnvironmentToFit(name, variables);
    expect(container.securityContext).toMatchObject({ runAsNonRoot: true, readOnlyRootFilesystem: true });
  });

  test.each(WORKLOADS)('send traffic to %s through an outage, and give it time to stop', (name) => {
    const { selector, template } = find('Deployment', name).spec;
    expect([selector.matchLabels, find('Service', name).spec.selector]).toEqual([
      template.metadata.labels,
      template.metadata.labels,
    ]);
    expect(template.spec.terminationGracePeriodSeconds).toBeGreaterThan(5 + 25);
    expect(template.spec.containers[0]).toMatchObject({
      ports: [{ name: 'http', containerPort: Number(PORT) }],
      startupProbe: { httpGet: { path: '/readyz', port: 'http' } },
      readinessProbe: { httpGet: { path: '/healthz', port: 'http' } },
      livenessProbe: { httpGet: { path: '/healthz', port: 'http' } },
    });
  });
});
