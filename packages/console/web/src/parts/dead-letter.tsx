import type { ReactNode } from 'react';
import { JUNK_KINDS } from '../../../src/junk.ts';
import type { DeadLetterGroup } from '../api.ts';
import { number } from '../format.ts';
import { RepairButton, type Scope } from './repair-dialog.tsx';

// What every page that shows a dead letter says and offers alike.

/** For a kind of failure that no redrive can mend, what to do instead. */
export function whyDiscard(kind = ''): string | undefined {
  if (JUNK_KINDS.includes(kind)) return 'No redrive can make it readable: mend its producer, and discard it.';
  return kind === 'broken-flow'
    ? 'No redrive can mend it: settle its saga by hand, and discard it.'
    : undefined;
}

interface Props {
  readonly scope: Scope;
  /** The kind of failure. */
  readonly kind: string | undefined;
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

function isBestDiscarded({ kind, scope }: Props): boolean {
  return whyDiscard(kind) !== undefined && scope.undiscardable === 0;
}
