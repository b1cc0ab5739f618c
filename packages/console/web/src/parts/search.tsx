import type { ReactNode } from 'react';
import { ask, type SearchAnswer } from '../api.ts';
import { go, linkTo, withQuery } from '../route.ts';

export function Search(): ReactNode {
  return (
    <form role="search" action={find}>
      <input
        id="search"
        name="text"
        aria-label="Find a saga by id"
        placeholder="Find a saga by id"
        maxLength={1000}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
      />
      <kbd>/</kbd>
    </form>
  );
}

async function find(form: FormData): Promise<void> {
  const typed = form.get('text');
  const text = typeof typed === 'string' ? typed : '';
  document.getElementById('search')?.blur();
  const found = text ? (await ask<SearchAnswer>(withQuery('search', { text }))).data : undefined;
  go(linkTo(found?.isWhole ? 'saga' : 'sagas', { id: found?.id ?? text.trim() }));
}
