// Turns each decider in a handler's options into `run` and `runMany`, which is all that the engine and the tools know.
import { isAsyncFunction } from 'node:util/types';
import { QuadrilleError } from '../../errors.ts';
import type { AnyDecider } from './decider.ts';
import { asyncMistake, formsOf, STEP, sure, type Work } from './forms.ts';
import { isObject } from './working-rows.ts';

const PARTS = ['keys', 'load', 'decide', 'save'] as const;

export function expandStep<Options extends object>(name: string, options: Options): Options {
  const { undo, confirm, confirmMany } = options as Record<string, unknown>;
  let step = expand(`Step "${name}"`, options, STEP, 'decide');
  if (isObject(undo)) {
    const needs = 'command' in options ? 'save' : 'decide';
    const undoing = expand(`The undo of "${name}"`, undo, sure('done', 'kept', 'reason'), needs);
    if (undoing !== undo) step = { ...step, undo: undoing };
  }
  if (isObject(confirm)) {
    const subject = `The confirm of "${name}"`;
    if (confirmMany) throw mistake(subject, 'serves groups by itself. Remove "confirmMany".');
    if (!('save' in confirm)) throw mistake(subject, 'has no "save". Add one, or make it a function.');
    const { run, runMany } = expand<Record<string, unknown>>(subject, confirm, sure('done', 'kept'), 'save');
    step = { ...step, confirm: run, confirmMany: runMany };
  }
  return step;
}

export function expandOrigin<Options extends { complete: object; cancel: object }>(
  flow: string,
  options: Options,
): Options {
  const completing = 'plan' in options ? sure('answers') : sure();
  return {
    ...options,
    complete: expand(`"complete" of "${flow}"`, options.complete, completing, 'decide'),
    cancel: expand(`"cancel" of "${flow}"`, options.cancel, sure('cause', 'reason'), 'decide'),
  };
}

export function expandReaction<Options extends object>(name: string, options: Options): Options {
  const needs = 'decide' in options ? 'decide' : 'save';
  return expand(`Reaction "${name}"`, options, sure('data', 'event', 'publish'), needs);
}

function expand<Options extends object>(
  subject: string,
  options: Options,
  work: Work,
  needs: 'decide' | 'save',
): Options {
  const decider: AnyDecider & { run?: unknown; runMany?: unknown } = options;
  const part = PARTS.find((each) => decider[each]);
  if (!part) return options;
  const twin = (['run', 'runMany'] as const).find((each) => decider[each]);
  const wrong =
    (twin && `has both "${twin}" and "${part}". Keep "run", or "load", "decide" and "save".`) ||
    (!decider[needs] && `has "${part}" but no "${needs}". Add it.`) ||
    (decider.keys && !decider.load && 'has "keys" but no "load". Add it.') ||
    (decider.load && !decider.decide && 'has "load" but no "decide". Add it.') ||
    (isAsyncFunction(decider.keys) && asyncMistake('keys')) ||
    (isAsyncFunction(decider.decide) && asyncMistake('decide'));
  if (wrong) throw mistake(subject, wrong);
  return { ...options, ...formsOf(decider, work, (what) => mistake(subject, what)) };
}

function mistake(subject: string, what: string): QuadrilleError {
  return new QuadrilleError('INVALID_DECLARATION', `${subject} ${what}`);
}
