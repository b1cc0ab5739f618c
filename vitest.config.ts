import { defineConfig } from 'vitest/config';

const FROM_SOURCE = { resolve: { conditions: ['quadrille-source'] } };
const ELSEWHERE = ['**/node_modules/**', '**/dist/**'];
const STACK = 'infra/test/global-setup.ts';
const filesOf = (kind: string): string => `**/test/**/*.${kind}.test.ts`;

export default defineConfig({
  ssr: FROM_SOURCE,
  // The global setup is loaded in an environment of its own.
  environments: { __vitest__: FROM_SOURCE },
  test: {
    runner: 'infra/test/runner.ts',
    // One more than a small machine has cores, since many tests wait for a timeout.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['**/test/**/*.test.ts'],
          exclude: [...ELSEWHERE, ...['isolated', 'full', 'soak'].map(filesOf)],
          globalSetup: STACK,
          // Loading the packages afresh for each file would take a third of the run.
          isolate: false,
          setupFiles: 'infra/test/restore-mocks.ts',
        },
      },
      // These replace modules or set up a global tracer.
      { extends: true, test: { name: 'isolated', include: [filesOf('isolated')], exclude: ELSEWHERE } },
      // Some of these restart servers or take the fixed ports, so each runs alone, after the quick ones.
      ...['full', 'soak'].map((name, index) => ({
        extends: true as const,
        test: {
          name,
          include: [filesOf(name)],
          exclude: ELSEWHERE,
          globalSetup: STACK,
          fileParallelism: false,
          sequence: { groupOrder: 1 + index },
        },
      })),
    ],
  },
});
