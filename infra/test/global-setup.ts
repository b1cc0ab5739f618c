import { Stack } from '@quadrille/testing';
import type { TestProject } from 'vitest/node';
import { describeLeftOut, lacksServers, LEAVES_OUT } from './left-out.ts';

const IS_CI = !['', '0', 'false'].includes(process.env.CI ?? '');

/** One stack for the whole run: reused if it is up, and otherwise started here and stopped at the end. */
export async function openStack(): Promise<() => Promise<void>> {
  const stack = await Stack.open();
  return () => stack.close();
}

/** Outside CI, the quick tests do without servers on a machine that has none. */
export default async function setup({ name, vitest }: TestProject): Promise<() => unknown> {
  if (process.env.QUADRILLE_STACK?.trim().toLowerCase() === 'embedded')
    throw new Error('These tests prove the guarantees on real servers. Unset QUADRILLE_STACK.');
  try {
    return await openStack();
  } catch (error) {
    if (IS_CI || name !== 'quick' || !lacksServers(error)) throw error;
    process.env[LEAVES_OUT] = 'true';
    return () => console.log(describeLeftOut(vitest.state.getTestModules(), (error as Error).message));
  }
}
