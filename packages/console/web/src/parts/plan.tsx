import type { FormEvent, ReactNode } from 'react';
import type { Saga } from '../api.ts';
import { count, number, sum } from '../format.ts';
import { go, linkTo } from '../route.ts';
import { Badge, type Tone } from './basics.tsx';

type Standing = keyof Saga['asks'][number]['counts'];

export const PHASES: Record<NonNullable<Saga['phase']>, { label: string; means: string }> = {
  unwinding: { label: 'Unwinding', means: 'Each undo starts when all later steps are undone.' },
  'at-the-pivot': {
    label: 'At the pivot',
    means: 'Only the pivot can say whether it is too late to cancel.',
  },
  'asked-the-pivot': {
    label: 'Asked the pivot',
    means: 'It unwinds if the pivot has not acted, and goes on if it has.',
  },
  'past-the-pivot': { label: 'Past the pivot', means: 'It has no deadline, and can only complete.' },
};

const STANDINGS: [Standing, string, Tone][] = [
  ['done', 'done', 'good'],
  ['asked', 'unanswered', 'busy'],
  ['refused', 'refused', 'bad'],
  ['recalled', 'taken back', 'quiet'],
  ['recalling', 'being taken back', 'warn'],
  ['held-up', 'held up', 'warn'],
];

/** A tile for each ask that has been sent, however many branches it has. */
export function Asks({ asks }: Pick<Saga, 'asks'>): ReactNode {
  const heldUp = sum(asks.map(({ counts }) => counts['held-up'] ?? 0));
  return (
    <>
      {heldUp > 0 && (
        <p className="banner warn">
          {count(heldUp, 'undo')} cannot start until the later steps are undone, so a service that does not
          answer holds {heldUp === 1 ? 'it' : 'them'} up.
        </p>
      )}
      <ol className="asks">
        {asks.map(({ name, counts }) => (
          <li key={name} className="card">
            <code>{name}</code>
            {STANDINGS.flatMap(([standing, label, tone]) => {
              const amount = counts[standing];
              const isAlone = sum(Object.values(counts)) === 1;
              return amount ? (
                <Badge key={standing} tone={tone}>
                  {isAlone ? label : `${number(amount)} ${label}`}
                </Badge>
              ) : (
                []
              );
            })}
          </li>
        ))}
      </ol>
    </>
  );
}

export function BranchPicker({
  id,
  flow,
  total,
  shown,
  isChosen,
}: NonNullable<Saga['branches']> & { id: string; flow?: string; isChosen: boolean }): ReactNode {
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    go(linkTo('saga', { id, flow, branch: event.currentTarget.querySelector('input')?.value }));
  }
  return (
    <form className="branches" onSubmit={submit}>
      <span className="muted">
        Showing {shown.length === 1 ? 'branch' : 'branches'} {shown.join(', ')} of {number(total)}
      </span>
      {isChosen && <a href={linkTo('saga', { id, flow })}>Reset</a>}
      <input type="number" min={0} max={9999} required aria-label="Branch" placeholder="Branch" />
      <button>Show</button>
    </form>
  );
}
