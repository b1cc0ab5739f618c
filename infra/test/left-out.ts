// With no servers, a test is left out if it fails for asking for them. So there is no list of such tests.

import { relative } from 'node:path';
import type { RunnerTask } from 'vitest';
import type { TestModule } from 'vitest/node';

/** Set for the workers by the global setup, and only where the machine has no servers. */
export const LEAVES_OUT = 'QUADRILLE_TESTS_LACK_SERVERS';

declare module 'vitest' {
  interface TaskMeta {
    leftOut?: boolean;
  }
}

export function lacksServers(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, cause } = error as { code?: string; cause?: unknown };
  return code === 'NO_SERVERS' || lacksServers(cause);
}

/** Turns a test, a suite or a file that failed for lack of servers into one that was skipped. */
export function leaveOutIfServerless(task: RunnerTask): void {
  // Later errors come from cleaning up what was never made.
  if (!process.env[LEAVES_OUT] || !lacksServers(task.result?.errors?.[0])) return;
  task.meta.leftOut = true;
  skip(task);
}

function skip(task: RunnerTask): void {
  task.mode = 'skip';
  task.result = { state: 'skip' };
  if (task.type === 'suite') task.tasks.forEach(skip);
}

/** What the run ends with. `remedy` says how to get servers. */
export function describeLeftOut(modules: readonly TestModule[], remedy: string): string {
  const lines = modules.flatMap((module) => {
    const file = relative(module.project.config.root, module.moduleId);
    if (module.meta().leftOut) return `  ${file}`;
    const parts = [...module.children.allSuites(), ...module.children.allTests()];
    const count = parts
      .filter((part) => part.meta().leftOut)
      .flatMap((part) => (part.type === 'test' ? [part] : [...part.children.allTests()])).length;
    return count > 0 ? `  ${file} (${count} of its tests)` : [];
  });
  if (lines.length === 0) return 'This machine has no servers, and none of these tests needed any.';
  return [
    'Left out, because they need real Kafka, a registry or Postgres:',
    ...lines.toSorted(),
    `To run the tests of ${lines.length === 1 ? 'this file' : `these ${lines.length} files`}, get the servers and run \`pnpm test\` again.`,
    remedy,
  ].join('\n');
}
