import type { Handler } from '../../declare/definition.ts';
import { originRunner } from './origin.ts';
import { planRunner } from './plan/runner.ts';
import { reactionRunner } from './reaction.ts';
import type { Runner } from './runner.ts';
import { stepRunner } from './step/runner.ts';

const runners = new WeakMap<Handler, Runner>();

export function runnerOf(handler: Handler): Runner {
  let runner = runners.get(handler);
  if (!runner) runners.set(handler, (runner = build(handler)));
  return runner;
}

function build(handler: Handler): Runner {
  switch (handler.kind) {
    case 'step':
      return stepRunner(handler);
    case 'origin':
      return originRunner(handler);
    case 'reaction':
      return reactionRunner(handler);
    case 'plan':
      return planRunner(handler);
  }
}
