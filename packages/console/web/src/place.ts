import { useEffect } from 'react';
import { correctAddress } from './route.ts';

/** Where the reader was when they left an entry of the history. */
interface Place {
  readonly scrollY: number;
  /** The link that they left by, which of its equals it was, and how far down the window. */
  readonly link?: { readonly href: string; readonly nth: number; readonly top: number };
  /** The address of the rows that they saw, in case newer ones push those off the page. */
  readonly here?: string;
}

/**
 * Starts a new view at its top, and returns to an old one where the reader left it.
 * The browser cannot, since a view's rows come after its address.
 */
export function useKeptPlace(address: string): void {
  useEffect(() => {
    history.scrollRestoration = 'manual';
    const key = keyOfEntry();
    const left = new AbortController();
    const { signal } = left;
    let place: Place | undefined = JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? undefined;
    const remember = (link?: HTMLAnchorElement | null): void => {
      const here = document.querySelector<HTMLElement>('[data-here]')?.dataset.here;
      const href = link?.getAttribute('href');
      const now: Place = {
        scrollY,
        here,
        ...(link &&
          href && {
            link: { href, nth: linksTo(href).indexOf(link), top: link.getBoundingClientRect().top },
          }),
      };
      // While a view loads it is short, which scrolls it, and that is not the reader's doing.
      if (!place && location.hash === address) sessionStorage.setItem(key, JSON.stringify(now));
    };
    const settle = (): void => {
      if (!place || !document.querySelector('main > *') || document.querySelector('main .loading')) return;
      returnTo(place);
      place = undefined;
    };

    if (!place) scrollTo(0, 0);
    const observer = new MutationObserver(settle);
    observer.observe(document.body, { childList: true, subtree: true });
    settle();
    addEventListener('scroll', () => remember(), { signal });
    addEventListener(
      'click',
      ({ target }) => target instanceof Element && remember(target.closest<HTMLAnchorElement>('main a')),
      { signal },
    );
    return () => {
      left.abort();
      observer.disconnect();
    };
  }, [address]);
}

function keyOfEntry(): string {
  if (typeof history.state !== 'string') history.replaceState(`place ${Date.now()} ${Math.random()}`, '');
  return history.state;
}

function linksTo(href: string): HTMLAnchorElement[] {
  return [...document.querySelectorAll<HTMLAnchorElement>(`main a[href="${CSS.escape(href)}"]`)];
}

function returnTo({ scrollY, link, here }: Place): void {
  const element = link && linksTo(link.href)[link.nth];
  if (element) {
    element.closest('details')?.setAttribute('open', '');
    element.focus({ preventScroll: true });
    scrollBy(0, element.getBoundingClientRect().top - link.top);
    return;
  }
  const mayBePushedOff = link && document.querySelector('a[rel=next]');
  if (mayBePushedOff && here && here !== location.hash) correctAddress(here);
  else scrollTo(0, scrollY);
}
