import type { ReactNode } from 'react';
import type { Query } from '../route.ts';

const FILTERS = {
  id: 'Id starts with',
  flow: 'Flow',
  participant: 'Service',
  handler: 'Handler',
  owes: 'Owed',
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
          <span className="muted">{title}</span> {query[name]} <span aria-hidden="true">×</span>
        </a>
      ))}
    </div>
  );
}
