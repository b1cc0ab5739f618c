import { go, linkTo } from './route.ts';

export const SHORTCUTS = [
  { keys: '/', does: 'Find a saga' },
  { keys: '1 2 3 4', does: 'Overview, sagas, dead letters, repairs' },
  { keys: 'j k', does: 'Next and previous row' },
  { keys: 'Enter', does: 'Open the row' },
  { keys: 'Esc', does: 'Close a dialog, or leave a field' },
  { keys: '?', does: 'This list' },
];

const ACTIONS: Record<string, () => void> = {
  '/': () => document.getElementById('search')?.focus(),
  '?': () => document.querySelector<HTMLDialogElement>('#shortcuts')?.showModal(),
  1: () => go(linkTo('')),
  2: () => go(linkTo('sagas')),
  3: () => go(linkTo('dead-letters')),
  4: () => go(linkTo('repairs')),
  j: () => moveRow(1),
  k: () => moveRow(-1),
};

export function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) {
    if (event.key === 'Escape') event.target.blur();
    return;
  }
  const action = ACTIONS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function moveRow(step: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')];
  const current = rows.findIndex((row) => row === document.activeElement);
  rows[Math.max(0, current + step)]?.focus();
}
