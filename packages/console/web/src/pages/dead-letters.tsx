import type { ReactNode } from 'react';
import { type DeadLetter, type DeadLetterGroup, type Overview, type Page, useLive } from '../api.ts';
import { count, number } from '../format.ts';
import { Ago, Badge, Empty, errorText, Facts, Loaded, Pager, positionOf, Section } from '../parts/basics.tsx';
import { Chips } from '../parts/chips.tsx';
import { RepairButton, selectionOf, UNDISCARDABLE } from '../parts/repair-dialog.tsx';
import { linkTo, type Query, withQuery } from '../route.ts';

export function DeadLettersPage({ query, overview }: { query: Query; overview: Overview }): ReactNode {
  const { participant, handler, cause, after } = query;
  const filter = { participant, handler, cause };
  const answer = useLive<Page<DeadLetter>>(withQuery('dead-letters', { ...filter, after }));
  const link = (change: Query): string => linkTo('dead-letters', { ...filter, ...change });
  const groups = overview.deadLetters.filter((group) =>
    (['participant', 'handler', 'cause'] as const).every(
      (name) => !filter[name] || filter[name] === group[name],
    ),
  );
  const shown = selectionOf(groups, filter);
  return (
    <>
      <div className="heading">
        <h1>Dead letters</h1>
        {groups.length > 1 && (
          <div className="aside">
            <RepairButton action="redrive" {...shown}>
              Redrive all {number(shown.count)}
            </RepairButton>
          </div>
        )}
      </div>
      <Chips query={filter} link={link} />
      {groups.length > 0 && (
        <ul className="card rows">
          {groups.map((group) => (
            <Group key={JSON.stringify([group.participant, group.handler, group.cause])} group={group} />
          ))}
        </ul>
      )}
      <Loaded answer={answer}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty title="No dead letters here">
              An event that a handler gives up on waits here, with its cause.
            </Empty>
          ) : (
            <Section title="One by one">
              <div className="card letters">
                {items.map((letter) => (
                  <Letter key={letter.id} letter={letter} />
                ))}
              </div>
              <Pager first={!!after && link({})} next={next !== null && link({ after: next })} />
            </Section>
          )
        }
      </Loaded>
    </>
  );
}

function Group({ group }: { group: DeadLetterGroup }): ReactNode {
  const { participant, handler, cause, available } = group;
  const selection = selectionOf([group], { participant, handler, cause });
  return (
    <li className="incident bad">
      <a className="size" data-row href={linkTo('dead-letters', { participant, handler, cause })}>
        <b>{number(group.count)}</b> {group.count === 1 ? 'letter' : 'letters'}
      </a>
      <div className="what">
        <p className="title">
          <strong>{participant}</strong> in <code>{handler}</code>
        </p>
        <p className="cause">{cause}</p>
        <p className="muted">
          First <Ago time={group.oldest} />, last <Ago time={group.newest} />.
          {available < group.count && ` A repair of ${number(group.count - available)} is under way.`}
          {group.undiscardable > 0 &&
            ` ${number(group.undiscardable)} cannot be discarded, since the saga may need that work in order to end.`}
        </p>
      </div>
      <div className="actions">
        <RepairButton action="discard" {...selection} />
        <RepairButton action="redrive" primary {...selection}>
          {available > 0 ? `Redrive ${number(available)}` : 'Under way'}
        </RepairButton>
      </div>
    </li>
  );
}

function Letter({ letter }: { letter: DeadLetter }): ReactNode {
  const { id, participant, handler, sagaId, cause, record, requested } = letter;
  const selection = {
    id,
    filter: { participant, handler, sagaId },
    count: requested ? 0 : 1,
    undiscardable: letter.undiscardable ? 1 : 0,
  };
  return (
    <details>
      <summary data-row>
        <span className="id">{sagaId ?? 'No saga id'}</span>
        <span>{[participant, handler, letter.ask].filter(Boolean).join(' · ')}</span>
        <span className="message">{cause.message}</span>
        {requested ? <Badge tone="busy">Asked to {requested}</Badge> : <Ago time={letter.time} />}
      </summary>
      <div className="details">
        <Facts
          of={{
            Saga: sagaId && <a href={linkTo('saga', { id: sagaId })}>{sagaId}</a>,
            'Dead letter': id,
            Ask: letter.ask,
            Event: letter.event?.type,
            'Kind of failure': cause.kind,
            Tried: letter.attempts > 0 && count(letter.attempts, 'time'),
            Record: positionOf(record),
            'First bytes, in base64': record?.excerpt,
          }}
        />
        <pre>{errorText(cause)}</pre>
        {letter.undiscardable && <p className="banner warn">{UNDISCARDABLE}</p>}
        <div className="actions">
          <RepairButton action="discard" {...selection} />
          <RepairButton action="redrive" primary {...selection} />
        </div>
      </div>
    </details>
  );
}
