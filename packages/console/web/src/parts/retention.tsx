import type { ReactNode } from 'react';
import type { Overview } from '../api.ts';
import { Moment } from './basics.tsx';

export function Retention({ overview: { deletedBefore } }: { overview: Overview }): ReactNode {
  if (!deletedBefore) return null;
  return (
    <p className="muted" role="note">
      Sagas that were over before <Moment time={deletedBefore} /> are not kept, and no list or count includes
      them.
    </p>
  );
}
