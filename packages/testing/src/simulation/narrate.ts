import type { Committed } from '@quadrille/core/internal/driver';
import type { HandlerModel } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { Fault, JobName } from './moves.ts';

const ACTIONS: Record<string, string> = {
  succeed: 'succeeds',
  refuse: 'refuses',
  wait: 'waits',
  call: 'decides to call out',
  remember: 'remembers it',
  block: 'has not run, so it is blocked for good',
  abandon: 'is abandoned',
  reverse: 'decides to reverse its call',
  undo: 'is undone',
  confirm: 'is confirmed',
  complete: 'completes the saga',
  cancel: 'cancels the saga',
  react: 'reacts',
  remind: 'waits on',
  unused: 'will never use it',
  repeat: 'answers again',
  ask: 'goes on',
  unwind: 'begins to unwind',
  halt: 'asks the pivot to halt',
  commit: 'passes the point of no return',
  release: 'can be cancelled again',
  skip: 'has nothing to do',
  queue: 'queues it behind an earlier event',
  retry: 'fails, to be retried',
  'dead-letter': 'makes a dead letter',
  'unknown-outcome': 'does not know the outcome',
  'not-found': 'finds no such call',
};

const OCCASIONS: Record<JobName['kind'], string> = {
  event: 'gets',
  retry: 'retries',
  call: 'makes or looks up its call',
  reverse: 'reverses its call',
  timeout: 'times out',
  remind: 'gives a reminder',
  answer: 'takes up an early answer',
  deadline: 'meets the deadline',
  resume: 'takes up what it owes',
};

/** How far a piece of work got. */
const ENDS = {
  done: '',
  'rolled-back': '',
  'before-request': ', but has yet to send the request',
  'before-commit': ', but has yet to store what came of it',
};

export const FAULTS: Record<Fault, string> = {
  'crash-before-commit': 'the process crashes just before the commit',
  'crash-after-commit': 'the process crashes just after the commit',
  'crash-before-answer': 'the process crashes before the answer is stored',
  'crash-after-answer': 'the process crashes just after the answer is stored',
  'crash-after-publish': 'the process crashes before it clears its outbox',
  error: 'the handler is made to throw',
  outage: 'something that the handler needs is down',
  'lost-request': 'the request is lost, and times out',
  'lost-reply': 'the request takes effect, but the reply is lost',
  'late-request': 'the request times out, and is still on its way',
};

export function durationInWords(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${Number((milliseconds / 1000).toFixed(1))} s`;
}

/** The end of a sentence about these commits. */
export function emissions(commits: readonly Committed[], sagaId?: string): string {
  const rows = commits
    .flatMap(({ outbox }) => outbox)
    .filter(({ event }) => event !== ownTopics.journal.name);
  const events = rows
    .filter(({ key }) => key === (sagaId ?? key))
    .map(({ event, headers }) => (headers.ce_ask ? `${event} (${headers.ce_ask})` : event));
  return events.length > 0 ? ` → ${events.join(', ')}` : '';
}

export function sagaInWords({ sagaId, ask }: Pick<JobName, 'sagaId' | 'ask'>): string {
  return ask ? `${sagaId} (${ask})` : sagaId;
}

export function jobInWords(job: JobName): string {
  const { handler, kind, event } = job;
  return `${kind === 'event' ? event : `the ${kind}`} of ${handler} for ${sagaInWords(job)}`;
}

export function freezeInWords(instance: string, jobs: readonly JobName[]): string {
  return `FAULT: ${instance} freezes${jobs.length > 0 ? `, holding ${jobs.map(jobInWords).join(', ')}` : ''}`;
}

export function workInWords(
  instance: string,
  jobs: readonly JobName[],
  commits: readonly Committed[],
  end: keyof typeof ENDS,
  handlers: readonly HandlerModel[],
): string[] {
  const activities = commits.flatMap((committed) => committed.activities);
  const lines = jobs.flatMap(({ handler, sagaId, ask, kind, event }) => {
    const activity = activities.findLast((each) => each.handler === handler && each.sagaId === sagaId);
    // An origin hears every saga that it begins.
    if (jobs.length === 1 && activity?.work === 'start' && activity.action === 'skip') return [];
    const { knownAs = handler, stages = [] } = handlers.find(({ name }) => name === handler) ?? {};
    // A plan has one timer for its first move, its timeouts and its deadline.
    const verb =
      kind === 'deadline' && stages[0]?.work === 'advance' ? 'is woken by its timer' : OCCASIONS[kind];
    const occasion = `${instance}/${knownAs} ${verb}${event ? ` ${event}` : ''} for ${sagaInWords({ sagaId, ask })}`;
    const action = activity ? ` and ${ACTIONS[activity.action] ?? activity.action}` : '';
    return [`${occasion}${action}${emissions(commits, sagaId)}${ENDS[end]}`];
  });
  if (jobs.length === 1) return lines;
  const heading = `${instance} does ${jobs.length} jobs in one transaction${end === 'rolled-back' ? ', which rolls back' : ''}`;
  return [heading, ...lines.map((line) => `  ${line}`)];
}
