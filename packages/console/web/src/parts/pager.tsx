import { type ReactNode, useEffect } from 'react';
import type { Page } from '../api.ts';
import { sentence } from '../format.ts';
import { correctAddress, type Query } from '../route.ts';

interface Props {
  readonly page: Page<unknown> & { readonly here?: string };
  readonly query: Query;
  /** The address of this list, with a change. */
  readonly link: (change: Query) => string;
}

export function Pager({ page: { items, previous, next, here }, query, link }: Props): ReactNode {
  const at = (cursor: Query): string => link({ after: null, before: null, ...cursor });
  const first = at({});
  // Paging back may end on a page that is not full, and the rows of a later page may all leave the list.
  const isBackAtTheStart = query.before ? !previous : !!query.after && items.length === 0;
  useEffect(() => {
    if (isBackAtTheStart) correctAddress(first);
  }, [isBackAtTheStart, first]);
  const buttons = {
    first: (query.after || query.before) && first,
    previous: previous && at({ before: previous }),
    next: next && at({ after: next }),
  };
  return (
    <nav className="pager" aria-label="Pages" data-here={here && at({ after: here })}>
      {Object.entries(buttons).map(
        ([name, href]) =>
          href && (
            <a key={name} rel={name} className="button" href={href}>
              {sentence(name)}
            </a>
          ),
      )}
    </nav>
  );
}
