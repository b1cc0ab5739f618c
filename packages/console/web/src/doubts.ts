import { createContext, useContext } from 'react';
import type { Failure, Overview } from './api.ts';
import { between, count } from './format.ts';

/** A reason why the page may not tell the whole truth. While there is one, it gives no all-clear. */
export interface Doubt {
  /** Takes the place of "Live". */
  readonly label: string;
  readonly tone: 'bad' | 'warn';
  readonly title: string;
  readonly detail: string;
  /** What the page does show is up to date. */
  readonly isFresh?: boolean;
}

export const Doubts = createContext<readonly Doubt[]>([]);

/** The worst first. */
export function useDoubts(): readonly Doubt[] {
  return useContext(Doubts);
}

export function doubtsOf(overview: Overview | undefined, failure: Failure | undefined): Doubt[] {
  if (failure) return [outOfDate([failure.message])];
  if (!overview) return [];
  const { tracker, participants } = overview;
  const own = tracker.problems.length > 0 ? [outOfDate(tracker.problems)] : [];
  if (tracker.behind === null) return own.length > 0 ? own : [catchingUp('The console is starting.')];
  if (!tracker.current) own.push(catchingUp(`Catching up: ${count(tracker.behind, 'record')} to read.`));
  return [...own, ...silences(overview), ...unmeasured(participants), ...tooOld(participants)];
}

function outOfDate(problems: readonly string[]): Doubt {
  const title = 'What you see may be out of date.';
  return { label: 'Not live', tone: 'bad', title, detail: problems.join(' ') };
}

function catchingUp(title: string): Doubt {
  const detail =
    'Until it has read everything, sagas may be missing, or look stuck though they have moved on.';
  return { label: 'Catching up', tone: 'warn', title, detail };
}

function silences({ tracker, participants, stuck }: Overview): Doubt[] {
  return participants.flatMap(({ name, lag, lateSince }): Doubt[] => {
    const doubt = { label: 'Service silent', tone: 'warn', isFresh: true } as const;
    if (lateSince) {
      const detail = `It has ${count(lag ?? 0, 'unread event')}, and has left one unread for ${between(lateSince)}.`;
      return [{ ...doubt, title: `${name} is down or behind.`, detail }];
    }
    // While the console is behind, the answers may be among what it has yet to read.
    const owes =
      tracker.current && stuck.some((each) => each.participant === name && each.state === 'silent');
    const detail = 'Its work is overdue, and it reports no failure.';
    return owes ? [{ ...doubt, title: `${name} does not answer.`, detail }] : [];
  });
}

function unmeasured(participants: Overview['participants']): Doubt[] {
  const names = participants.filter(({ lag }) => lag === null).map(({ name }) => name);
  if (names.length === 0) return [];
  const title = `The console cannot tell whether these services are reading: ${names.join(', ')}.`;
  const detail = 'Kafka has not given the offsets of their consumer groups.';
  return [{ label: 'Lag unknown', tone: 'warn', title, detail, isFresh: true }];
}

function tooOld(participants: Overview['participants']): Doubt[] {
  const detail = participants
    .flatMap(({ name, unread }) => (unread ? `Of what ${name} declares, it left out ${unread}.` : []))
    .join(' ');
  const title = 'This console is too old to show everything. Upgrade it.';
  return detail ? [{ label: 'Too old', tone: 'warn', title, detail }] : [];
}
