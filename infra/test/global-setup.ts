import { Stack } from '@quadrille/testing';

/** One stack for the whole run: reused if it is up, and otherwise started here and stopped at the end. */
export default async function setup(): Promise<() => Promise<void>> {
  const stack = await Stack.open();
  return () => stack.close();
}
