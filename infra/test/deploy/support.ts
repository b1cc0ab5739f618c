import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sandbox } from '@quadrille/testing';
import { afterAll } from 'vitest';
import type { Variables } from '../../src/shop/service-process.ts';

export const ROOT = join(import.meta.dirname, '../../..');

export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** Outside the checkout, until the test file ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'quadrille-')));
  afterAll(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** As a user's shell has it: without what pnpm and vitest add, which could lead back to the checkout. */
export const USER_ENV: Variables = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(npm_(package|lifecycle)_|pnpm_|node_path$|node_env$|init_cwd$)/i.test(name))
      .map((name) => [name, undefined]),
  ),
  PATH: process.env.PATH?.split(':')
    .filter((folder) => !folder.startsWith(`${ROOT}/`) && !folder.startsWith('.'))
    .join(':'),
};

/** Returns what it printed, or throws with that. */
export function run(cwd: string, [program = '', ...args]: readonly string[], env: Variables = {}) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...process.env, ...USER_ENV, ...env } }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

export function clusterVariables({ cluster, prefix }: Sandbox) {
  return {
    KAFKA_BROKERS: cluster.kafka.brokers.join(),
    SCHEMA_REGISTRY_URL: cluster.registry.url,
    TOPIC_PREFIX: prefix,
  };
}
