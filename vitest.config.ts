import { defineConfig } from 'vitest/config';

const FROM_SOURCE = { resolve: { conditions: ['quadrille-source'] } };
const FULL = '**/test/**/*.full.test.ts';
const ELSEWHERE = ['**/node_modules/**', '**/dist/**'];

export default defineConfig({
  ssr: FROM_SOURCE,
  // The global setup is loaded in an environment of its own.
  environments: { __vitest__: FROM_SOURCE },
  test: {
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['**/test/**/*.test.ts'],
          exclude: [...ELSEWHERE, FULL],
          globalSetup: 'infra/test/global-setup.ts',
        },
      },
      {
        extends: true,
        test: {
          name: 'full',
          include: [FULL],
          exclude: ELSEWHERE,
          globalSetup: 'infra/test/global-setup.ts',
          // Some of these restart servers or take the fixed ports, so each runs alone, after the quick ones.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
