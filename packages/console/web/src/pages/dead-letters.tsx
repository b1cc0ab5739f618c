import { type ReactNode, useState } from 'react';
import { type Causes, type DeadLetter, type DeadLetterGroup, type Page, useLive } from '../api.ts';
import { count, number } from '../format.ts';
import { Ago, Badge, Empty, errorText, Facts, Loaded, positionOf, Section } from '../parts/basics.tsx';
import { Chips } from '../parts/chips.tsx';
import { Actions, Example, whyDiscard } from '../parts/dead-letter.tsx';
import { Pager } from '../parts/pager.tsx';
import { RecordOf } from '../parts/raw-record.tsx';
import { RepairButton, selectionOf, UNDISCARDABLE } from '../parts/repair-dialog.tsx';
import { linkTo, type Query, withQuery } from '../route.ts';

export function DeadLettersPage({ query }: { query: Query }): ReactNode {
  const { participant, handler, cause, sagaId, after, before } = query;
  const filter = { participant, handler, cause, sagaId };
  const causes = useLive<Causes>(withQuery('dead-letters/causes', filter)).data;
  const answer = useLive<Page<DeadLetter>>(withQuery('dead-letters', { ...filter, after, before }));
  const link = (change: Query): string => linkTo('dead-letters', { ...filter, ...change });
  const { items: groups = [], totalAvailable = 0, totalGroups = 0 } = causes ?? {};
  return (
    <>
      <div className="heading">
        <h1>Dead letters</h1>
        {groups.length > 1 && (
          <div className="aside">
            <RepairButton action="redrive" filter={filter} count={totalAvailable} undiscardable={0}>
              Redrive all {number(totalAvailable)}
            </RepairButton>
          </div>
        )}
      </div>
      <Chips query={filter} link={link} />
      {groups.length > 0 && (
        <ul className="card rows">
          {groups.map((group) => (
            <Group
              key={JSON.stringify([group.participant, group.handler, group.cause])}
              group={group}
              sagaId={sagaId}
            />
          ))}
        </ul>
      )}
      {totalGroups > groups.length && (
        <p className="muted">
          These are the largest {groups.length} of {count(totalGroups, 'group')}.
        </p>
      )}
      <Loaded answer={answer}>
        {(page) => (
          <>
            {page.items.length === 0 ? (
              <Empty title="No dead letters here">
                An event that a handler gives up on waits here, with its cause.
              </Empty>
            ) : (
              <Section title="One by one">
                <div className="card letters">
                  {page.items.map((letter) => (
                    <Letter key={letter.id} letter={letter} />
                  ))}
                </div>
              </Section>
            )}
            <Pager page={page} query={query} link={link} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Group({ group, sagaId }: { group: DeadLetterGroup; sagaId: Query[string] }): ReactNode {
  const { participant, handler, cause, available, queued, failedAgain } = group;
  const filter = { participant, handler, cause, sagaId };
  const advice = whyDiscard(group.kind);
  return (
    <li className="incident bad">
      <a className="size" data-row href={linkTo('dead-letters', filter)}>
        <b>{number(group.count)}</b> {group.count === 1 ? 'letter' : 'letters'}
      </a>
      <div className="what">
        <p className="title">
          <strong>{participant}</strong> in <code>{handler}</code>
          {failedAgain > 0 && <Badge tone="bad">{number(failedAgain)} failed again</Badge>}
          {queued > 0 && <Badge tone="busy">{number(queued)} with a command queued</Badge>}
        </p>
        <Example group={group} />
        <p className="muted">
          First <Ago time={group.oldest} />, last <Ago time={group.newest} />.
          {available < group.count && ` A repair of ${number(group.count - available)} is under way.`}
          {advice && ` ${advice}`}
          {group.undiscardable > 0 &&
            ` ${number(group.undiscardable)} cannot be discarded, since the saga may need that work in order to end.`}
        </p>
      </div>
      <Actions scope={selectionOf([group], filter)} kind={group.kind} isCounted />
    </li>
  );
}

function Letter({ letter }: { letter: DeadLetter }): ReactNode {
  const { id, participant, handler, sagaId, cause, record, requested, failedAgain, hasSaga } = letter;
  const [isOpen, setOpen] = useState(false);
  const scope = {
    id,
    filter: { participant, handler, sagaId },
    count: letter.available ? 1 : 0,
    undiscardable: letter.undiscardable ? 1 : 0,
  };
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-row>
        <span className="id">{sagaId ?? 'No saga id'}</span>
        <span>{[participant, handler, letter.ask].filter(Boolean).join(' · ')}</span>
        <span className="message">
          {failedAgain && <Badge tone="bad">Failed again</Badge>} {cause.message}
        </span>
        {requested ? <Badge tone="busy">Asked to {requested}</Badge> : <Ago time={letter.time} />}
      </summary>
      <div className="details">
        <Facts
          of={{
            Saga: hasSaga ? (
              <a href={linkTo('saga', { id: sagaId })}>{sagaId}</a>
            ) : (
              sagaId && 'None is listed under this key'
            ),
            'Dead letter': id,
            Ask: letter.ask,
            Event: letter.event?.type,
            'Kind of failure': cause.kind,
            Tried: letter.attempts > 0 && count(letter.attempts, 'time'),
            Redriven: failedAgain && (
              <>
                {count(failedAgain.redrives, 'time')}, last <Ago time={failedAgain.time} /> by{' '}
                {failedAgain.requestedBy}
              </>
            ),
            Record: positionOf(record),
          }}
        />
        <pre>{errorText(cause)}</pre>
        {isOpen && record && <RecordOf deadLetterId={id} />}
        {letter.undiscardable && <p className="banner warn">{UNDISCARDABLE}</p>}
        <Actions scope={scope} kind={cause.kind} />
      </div>
    </details>
  );
}
