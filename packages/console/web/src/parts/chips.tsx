import type { ReactNode } from 'react';
import type { Query } from '../route.ts';
import { HOLDUPS } from './incidents.tsx';

const FILTERS = {
  id: 'Id starts with',
  status: 'Status',
  stuck: 'Stuck',
  flow: 'Flow',
  participant: 'Service',
  handler: 'Handler',
  state: 'State',
  owes: 'Owed',
  work: 'Work',
  ask: 'Ask',
  cause: 'Cause',
  sagaId: 'Saga',
};

/** The filters in force, each a link that takes it away. */
export function Chips({ query, link }: { query: Query; link: (change: Query) => string }): ReactNode {
  const active = Object.entries(FILTERS).filter(([name]) => query[name]);
  if (active.length === 0) return null;
  return (
    <div className="chips">
      {active.map(([name, title]) => (
        <a key={name} href={link({ [name]: null })} title="Remove this filter">
          <span className="muted">{title}</span> {wordsFor(name, query[name] ?? '')}{' '}
          <span aria-hidden="true">×</span>
        </a>
      ))}
    </div>
  );
}

function wordsFor(name: string, value: string): string {
  if (name === 'state') return Object.entries(HOLDUPS).find(([state]) => state === value)?.[1].label ?? value;
  return value === '-' && ['owes', 'work', 'cause'].includes(name) ? 'none' : value;
}
