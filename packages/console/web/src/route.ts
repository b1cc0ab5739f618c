import { useSyncExternalStore } from 'react';

export type Query = Readonly<Record<string, string | null | undefined>>;

export interface Route {
  readonly address: string;
  readonly page: string;
  readonly query: Readonly<Record<string, string>>;
}

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

/** All that a view shows is in its address, so any view can be shared. */
export function linkTo(page: '' | 'sagas' | 'saga' | 'dead-letters' | 'repairs', query?: Query): string {
  return withQuery(`#/${page}`, query);
}

export function go(link: string): void {
  location.assign(link);
}

/** Changes the address, but stays in the same entry of the history. */
export function correctAddress(link: string): void {
  history.replaceState(history.state, '', link);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const [page = '', ...query] = hash.slice(2).split('?');
  return { address: hash, page, query: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

function onHashChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}
