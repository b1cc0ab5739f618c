import { useEffect, useState, useSyncExternalStore } from 'react';

export type * from '../../src/api/repair-shapes.ts';
export type * from '../../src/api/shapes.ts';

const REFRESH_MS = 1500;
const TIMEOUT_MS = 10_000;
/** An answer that takes longer leaves the page stale, whether or not it comes. */
const SLOW_MS = 4000;
const SLOW: Failure = { status: 0, message: 'The console is slow to answer.' };
const changes = new EventTarget();
/** Of each `useLive` on the page whose last request failed. */
const failures = new Map<symbol, Failure>();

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
    if (response.ok) return { data: await response.json() };
    // A proxy in front of the console answers in words of its own.
    const { status } = response;
    const problem = await response.json().catch(() => undefined);
    return { failure: { status, message: problem?.detail ?? `The console's address answered ${status}.` } };
  } catch {
    return { failure: { status: 0, message: 'The console is not answering.' } };
  }
}

export function refreshNow(): void {
  changes.dispatchEvent(new Event('change'));
}

/** The console has understood the request, and says that there is nothing to show for it. */
function isVerdict(failure: Failure | undefined): boolean {
  return [400, 404, 410].includes(failure?.status ?? 0);
}

function report(request: symbol, failure: Failure | undefined): void {
  if (failure && !isVerdict(failure)) failures.set(request, failure);
  else failures.delete(request);
  changes.dispatchEvent(new Event('report'));
}

function onReport(listener: () => void): () => void {
  changes.addEventListener('report', listener);
  return () => changes.removeEventListener('report', listener);
}

/** Why some part of the page is not being kept fresh. A failure that names its cause comes first. */
export function useFailure(): Failure | undefined {
  return useSyncExternalStore(
    onReport,
    () => [...failures.values()].toSorted((a, b) => b.status - a.status)[0],
  );
}

/** Keeps an answer fresh while the tab is visible. After a failure the last good data stays, and `useFailure` tells. */
export function useLive<Data>(path: string): Answer<Data> {
  const [state, setState] = useState<Answer<Data> & { path?: string }>({});
  useEffect(() => {
    const left = new AbortController();
    let timer: number | undefined;
    let latest = 0;
    const request = Symbol(path);
    async function load(): Promise<void> {
      clearTimeout(timer);
      const turn = ++latest;
      timer = window.setTimeout(() => report(request, failures.get(request) ?? SLOW), SLOW_MS);
      const { data, failure } = await ask<Data>(path);
      if (left.signal.aborted || turn !== latest) return;
      clearTimeout(timer);
      report(request, failure);
      setState((old) => {
        const kept = old.path === path && !isVerdict(failure) ? old.data : undefined;
        return { path, failure, data: data ?? kept };
      });
      if (!document.hidden) timer = window.setTimeout(reload, REFRESH_MS);
    }
    const reload = (): void => void load();
    changes.addEventListener('change', reload, { signal: left.signal });
    document.addEventListener('visibilitychange', reload, { signal: left.signal });
    reload();
    return () => {
      left.abort();
      report(request, undefined);
      clearTimeout(timer);
    };
  }, [path]);
  return state.path === path ? state : {};
}
