import type { ReactNode } from 'react';
import type { DeadLetterGroup } from '../api.ts';
import { number } from '../format.ts';
import { RepairButton, type Scope } from './repair-dialog.tsx';

// What every page that shows a dead letter says and offers alike.

export const UNREADABLE = 'No redrive can make it readable: mend its producer, and discard it.';

interface Props {
  readonly scope: Scope;
  readonly isUnreadable: boolean;
  readonly isCounted?: boolean;
}

/** The action that can help comes first. */
export function Actions(props: Props): ReactNode {
  return (
    <div className="actions">
      <BestAction {...props} />
      <RepairButton action={isBestDiscarded(props) ? 'redrive' : 'discard'} {...props.scope} />
    </div>
  );
}

export function BestAction(props: Props): ReactNode {
  const { scope, isCounted } = props;
  const isDiscard = isBestDiscarded(props);
  const label = `${isDiscard ? 'Discard' : 'Redrive'}${isCounted ? ` ${number(scope.count)}` : ''}`;
  return (
    <RepairButton action={isDiscard ? 'discard' : 'redrive'} primary {...scope}>
      {scope.count > 0 ? label : 'Under way'}
    </RepairButton>
  );
}

/** A real message, since the pattern that groups them hides what differs. */
export function Example({ group: { cause, example, count } }: { group: DeadLetterGroup }): ReactNode {
  return (
    <p className="cause" title={`Grouped as: ${cause}`}>
      {count > 1 && example !== cause && <span className="muted">Such as: </span>}
      {example}
    </p>
  );
}

function isBestDiscarded({ isUnreadable, scope }: Props): boolean {
  return isUnreadable && scope.undiscardable === 0;
}
