import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { DASHBOARD_QUERIES, RULES } from './monitoring.ts';
import { read, ROOT, run, scratchFolder } from './support.ts';

const scratch = scratchFolder();
const promtool = (...args: string[]) => run(join(ROOT, 'infra/monitoring'), ['promtool', ...args]);

test('each alert fires when it should, and only then', async () => {
  expect(await promtool('test', 'rules', 'alerts.test.yaml')).toContain('SUCCESS');
  const tested = read('infra/monitoring/alerts.test.yaml').match(/Quadrille\w+/g);
  expect(new Set(tested)).toEqual(new Set(RULES.map(({ alert }) => alert)));
});

test("Prometheus accepts its settings and the dashboard's queries", async () => {
  expect(await promtool('check', 'config', '--syntax-only', 'prometheus.yaml')).toContain('SUCCESS');
  const rules = DASHBOARD_QUERIES.map((expr, index) => ({ record: `query_${index}`, expr }));
  const file = join(scratch, 'dashboard.yaml');
  writeFileSync(file, stringify({ groups: [{ name: 'dashboard', rules }] }));
  expect(await promtool('check', 'rules', file)).toContain(`SUCCESS: ${rules.length} rules found`);
});

test('Compose accepts the compose file, once it is given a token', async () => {
  const compose = await run(ROOT, ['docker', 'compose', 'version']).then(
    () => ['docker', 'compose'],
    () => ['docker-compose'],
  );
  const command = [...compose, '-f', 'infra/compose.yaml', '--profile', 'monitoring', 'config'];
  await expect(run(ROOT, command, { API_TOKEN: undefined })).rejects.toThrow('API_TOKEN');
  const { services } = parse(await run(ROOT, command, { API_TOKEN: 'token-1' }));
  expect(services.payment.environment).toMatchObject({
    GATEWAY_TOKEN: 'token-1',
    KAFKA_BROKERS: 'kafka:9092',
  });
  expect(services.gateway.build.args).toEqual({ ARTIFACT: 'tools' });
});
