import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

// Only that it runs, audits and reports. No test judges a speed.
test('the benchmark ends with its line of figures', { timeout: 300_000 }, async () => {
  const script = fileURLToPath(new URL('../dist/bench/main.js', import.meta.url));
  const flags = [
    '--scenarios',
    'headline',
    'limit',
    'plan',
    'plain',
    '--rounds',
    '1',
    '--seconds',
    '1',
    '--json',
  ];
  const { stdout } = await promisify(execFile)(process.execPath, [script, ...flags]);
  const figures: Record<string, number> = JSON.parse(stdout.trim().split('\n').at(-1)!);
  expect(Object.keys(figures)).toEqual([
    'sagasPerSecond',
    'directSagasPerSecond',
    'p50Ms',
    'p99Ms',
    'directP50Ms',
    'peakRssMb',
    'plainSagasPerSecond',
    'singleSagasPerSecond',
    'limitSagasPerSecond',
    'planSagasPerSecond',
  ]);
  const unmeasured = Object.entries(figures).filter(([, figure]) => !(figure > 0));
  expect(unmeasured).toEqual([['singleSagasPerSecond', null]]);
  expect(stdout).toContain('plain handlers only');
});
