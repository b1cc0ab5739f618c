import { setTimeout as sleep } from 'node:timers/promises';
import { type Duration, QuadrilleError } from '@quadrille/core';
import { milliseconds } from '@quadrille/core/internal/text';

export interface WaitOptions {
  /** Default 30 s. */
  readonly timeout?: Duration;
}

type Falsy = false | 0 | '' | null | undefined;
export type Condition<Value> = () => Value | Falsy | Promise<Value | Falsy>;

const LONGEST_PAUSE_MS = 200;

export async function until<Value>(
  what: string,
  condition: Condition<Value>,
  { timeout = '30s' }: WaitOptions = {},
): Promise<Value> {
  const deadline = Date.now() + milliseconds(timeout, 'The timeout');
  for (let pause = 10; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const value = await condition();
    if (value) return value;
    if (Date.now() >= deadline) throw new QuadrilleError('TIMED_OUT', `Waited ${timeout} for ${what}.`);
    await sleep(pause);
  }
}
