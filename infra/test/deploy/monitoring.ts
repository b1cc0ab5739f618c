import { parse } from 'yaml';
import { read } from './support.ts';

export const RULES: { alert: string; expr: string }[] = parse(read('infra/monitoring/alerts.yaml')).groups[0]
  .rules;

const { panels }: { panels: { targets: { expr: string }[] }[] } = JSON.parse(
  read('infra/monitoring/grafana/dashboard.json'),
);

/** With Grafana's variables filled in. */
export const DASHBOARD_QUERIES = panels
  .flatMap(({ targets }) => targets)
  .map(({ expr }) => expr.replaceAll('$__rate_interval', '1m').replaceAll('$participant', '.*'));
