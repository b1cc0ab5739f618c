import { type ReactNode, useEffect, useState } from 'react';
import type { Answer, Overview } from '../api.ts';
import { useDoubts } from '../doubts.ts';
import { number } from '../format.ts';
import { SHORTCUTS } from '../keyboard.ts';
import { linkTo } from '../route.ts';
import { Badge } from './basics.tsx';
import { Search } from './search.tsx';

const TABS = [
  { page: '', title: 'Overview' },
  { page: 'sagas', title: 'Sagas' },
  { page: 'dead-letters', title: 'Dead letters' },
  { page: 'repairs', title: 'Repairs' },
] as const;

const LIVE = { label: 'Live', tone: 'good' } as const;
const CONNECTING = { label: 'Connecting', tone: 'quiet' } as const;

export function Header({ page, overview }: { page: string; overview: Answer<Overview> }): ReactNode {
  const deadLetters = overview.data?.openDeadLetters ?? 0;
  const [status = overview.data ? LIVE : CONNECTING] = useDoubts();
  return (
    <header className="top">
      <a className="brand" href={linkTo('')}>
        <img src="icon.svg" alt="" width="22" height="22" />
        Quadrille
      </a>
      <nav aria-label="Main">
        {TABS.map((tab) => (
          <a
            key={tab.page}
            href={linkTo(tab.page)}
            aria-current={tab.page === (page === 'saga' ? 'sagas' : page) ? 'page' : undefined}
          >
            {tab.title}
            {tab.page === 'dead-letters' && deadLetters > 0 && (
              <span className="pill">{number(deadLetters)}</span>
            )}
          </a>
        ))}
      </nav>
      <Search />
      <Badge tone={status.tone}>{status.label}</Badge>
      {overview.data?.readOnly && <Badge tone="quiet">Read-only</Badge>}
      <ThemeButton />
      <Shortcuts />
    </header>
  );
}

function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem('theme'));
  useEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  function toggle(): void {
    const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    const next = isDark ? 'light' : 'dark';
    localStorage.setItem('theme', next);
    setTheme(next);
  }
  return (
    <button
      className="icon"
      onClick={toggle}
      aria-label="Switch between light and dark"
      title="Light or dark"
    >
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M8 2a6 6 0 0 0 0 12z" fill="currentColor" />
      </svg>
    </button>
  );
}

function Shortcuts(): ReactNode {
  const show = (): void => document.querySelector<HTMLDialogElement>('#shortcuts')?.showModal();
  return (
    <>
      <button className="icon" onClick={show} aria-label="Keyboard shortcuts" title="Keyboard shortcuts">
        ?
      </button>
      <dialog id="shortcuts" aria-label="Keyboard shortcuts">
        <form method="dialog">
          <h2>Keyboard shortcuts</h2>
          {SHORTCUTS.map(({ keys, does }) => (
            <p className="shortcut" key={keys}>
              {does}
              <span>
                {keys.split(' ').map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </span>
            </p>
          ))}
          <div className="actions">
            <button>Close</button>
          </div>
        </form>
      </dialog>
    </>
  );
}
