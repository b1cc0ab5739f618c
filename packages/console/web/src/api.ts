import { useEffect, useState } from 'react';

export type * from '../../src/api/shapes.ts';

const REFRESH_MS = 1500;
const TIMEOUT_MS = 10_000;
const changes = new EventTarget();

export interface Failure {
  /** 0 when the console did not answer. */
  readonly status: number;
  readonly message: string;
}

export interface Answer<Data> {
  readonly data?: Data;
  readonly failure?: Failure;
}

/** With a body it is a POST. It never throws. */
export async function ask<Data>(path: string, body?: object): Promise<Answer<Data>> {
  const token = sessionStorage.getItem('token');
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      ...(body && { body: JSON.stringify(body) }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const json = await response.json();
    return response.ok
      ? { data: json }
      : { failure: { status: response.status, message: json.detail ?? json.title } };
  } catch {
    return { failure: { status: 0, message: 'The console is not answering.' } };
  }
}

export function refreshNow(): void {
  changes.dispatchEvent(new Event('change'));
}

/** Keeps an answer fresh while the tab is visible. After a failure the last good data stays. */
export function useLive<Data>(path: string): Answer<Data> {
  const [state, setState] = useState<Answer<Data> & { path?: string }>({});
  useEffect(() => {
    const left = new AbortController();
    let timer: number | undefined;
    let latest = 0;
    async function load(): Promise<void> {
      clearTimeout(timer);
      const turn = ++latest;
      const { data, failure } = await ask<Data>(path);
      if (left.signal.aborted || turn !== latest) return;
      setState((old) => ({ path, failure, data: data ?? (old.path === path ? old.data : undefined) }));
      if (!document.hidden) timer = window.setTimeout(reload, REFRESH_MS);
    }
    const reload = (): void => void load();
    changes.addEventListener('change', reload, { signal: left.signal });
    document.addEventListener('visibilitychange', reload, { signal: left.signal });
    reload();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [path]);
  return state.path === path ? state : {};
}
