import type { Finding, Rule } from '../finding.ts';
import {
  awaitedAt,
  type Commit,
  commitAt,
  eventOf,
  type Flow,
  type Member,
  type System,
  takesPartAt,
  versionsOf,
} from '../system.ts';
import { reachable } from './reach.ts';

export type Mistake = [rule: Rule, subject: string, message: string, remedy: string];

/** The first of each rule and subject. */
export function findingsOf({ name }: Flow, mistakes: Iterable<Mistake>): Finding[] {
  const findings = new Map<string, Finding>();
  for (const [rule, subject, message, remedy] of mistakes) {
    const key = `${rule} ${subject}`;
    if (!findings.has(key))
      findings.set(key, { severity: 'error', rule, flow: name, subject, message, remedy });
  }
  return [...findings.values()];
}

/** What the pivot and the steps after it owe, with no deadline left to free a saga. A declarations file can lack any of it. */
export function* phaseMistakes(step: Member): Generator<Mistake> {
  const { id, phase } = step;
  if (!phase) return;
  if (step.lacksLookup) {
    const message = `${id} has an effect with no lookup, and no deadline would free a saga whose call got no answer.`;
    yield ['no-lookup', id, message, 'Give its effect a "lookup".'];
  }
  if (step.features.includes('undo')) {
    const message = `${id} has an undo, but nothing at or after the pivot is ever undone.`;
    yield ['wrong-phase', id, message, 'Remove its "undo", or its "phase".'];
  }
  if (phase === 'after-pivot' && eventOf(step, 'refusal')) {
    yield [
      'refuses-after-pivot',
      id,
      `${id} comes after the pivot, and can refuse. The saga could then neither complete nor unwind.`,
      'Run it before the pivot; or remove its refusal, and have it throw until it can succeed.',
    ];
  }
}

/** Where a choreographed flow's `commit` and its steps' phases do not fit together. */
export function commitMistakes(system: System, flow: Flow, origin: Member): Finding[] {
  const steps = flow.steps.filter(({ serves }) => !serves);
  const mistakes = steps.flatMap((step) => [...phaseMistakes(step), ...skipping(step, origin)]);
  for (const version of versionsOf(flow)) {
    const commit = commitAt(origin, version);
    const present = steps.filter((step) => takesPartAt(step, version));
    if (commit) mistakes.push(...pivotMistakes(origin, present, version));
    if (commit)
      mistakes.push(...present.flatMap((step) => [...unphased(system, origin, commit, step, version)]));
  }
  return findingsOf(flow, mistakes);
}

function* skipping({ id, phase, from, retired, flow }: Member, origin: Member): Generator<Mistake> {
  if (phase && !origin.commit) {
    yield [
      'no-commit',
      id,
      `${id} has phase: '${phase}', but ${origin.id} has no "commit", so a deadline can cancel the saga after the step has taken effect.`,
      `Give the origin a "commit" that waits for every other step that can refuse, and trigger the pivot by its go-ahead.`,
    ];
  }
  const option = retired ? 'retired' : from && 'from';
  if (phase && option) {
    yield [
      'may-skip',
      id,
      `${id} has "${option}", so it could skip a saga that has had its go-ahead, and no deadline would free that saga.`,
      `Remove "${option}". Raise the flow's version, and say with "since" and "until" which sagas of "${flow.name}" the step is for.`,
    ];
  }
}

function* pivotMistakes(origin: Member, steps: readonly Member[], version: number): Generator<Mistake> {
  const [pivot, rival] = steps.filter(({ phase }) => phase === 'pivot');
  const sagas = `sagas of version ${version}`;
  if (!pivot) {
    yield [
      'wrong-phase',
      origin.id,
      `${origin.id} gives ${sagas} a go-ahead, and none of their steps is the pivot.`,
      `Give phase: 'pivot' to the step that ${origin.commit?.emits} triggers. If it has "since", make that the same as commit.since.`,
    ];
  } else if (rival) {
    yield [
      'wrong-phase',
      rival.id,
      `${pivot.id} and ${rival.id} are both the pivot of ${sagas}. One could refuse after the other took effect.`,
      `Keep one, and run the other after it, with phase: 'after-pivot'.`,
    ];
  }
}

/** A step with no phase may give up, and its dead letters can be discarded. So it must be over by the go-ahead. */
function* unphased(
  system: System,
  origin: Member,
  commit: Commit,
  step: Member,
  version: number,
): Generator<Mistake> {
  if (step.phase || step.retired) return;
  const comeWithout = (join: Member['triggers'], ...silent: Member[]): boolean => {
    const events = reachable(system, origin, version, silent);
    return awaitedAt(join, version).every((event) => events.has(event));
  };
  if (comeWithout(step.triggers) && !comeWithout(step.triggers, origin)) {
    yield [
      'wrong-phase',
      step.id,
      `${step.id} runs after the go-ahead, when no deadline is left to free the saga, but it has no "phase".`,
      `Give it phase: 'after-pivot', or 'pivot' if it is the point of no return; or run it before the go-ahead.`,
    ];
  } else if (
    comeWithout(commit.on, step) &&
    comeWithout(origin.triggers) &&
    !comeWithout(origin.triggers, step)
  ) {
    yield [
      'commit-too-early',
      step.id,
      `Completion waits for ${step.id}, but the go-ahead does not. If the step never finished, no deadline would free the saga.`,
      `Make commit.on of ${origin.id} wait for ${eventOf(step, 'success')}, with all(); or run the step after the pivot, with phase: 'after-pivot'.`,
    ];
  }
}
