import { once } from 'node:events';

// Control characters, line separators, and the marks that reorder the text around them.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Text from anywhere as one line that cannot move the cursor, or pass for another line. */
export function safe(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function safeLines(text: string): string {
  return `${text.split('\n').map(safe).join('\n')}\n`;
}

/** Writes a result to standard output. Line breaks are kept: pass others' text through `safe` first. */
export function print(text: string = ''): void {
  process.stdout.write(safeLines(text));
}

/** Writes what is not the result, such as a warning, to standard error. */
export function inform(text: string): void {
  process.stderr.write(safeLines(text));
}

/** The escapes that `print` adds are JSON's own, so this parses back to the same value. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printJsonLine(value: unknown): void {
  print(JSON.stringify(value));
}

/** Await this between batches of a long output, so that a slow reader does not fill memory. */
export async function drained(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
}

/** `3 sagas`, `1 saga`. */
export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? singular : plural}`;
}
