import { inform } from './output.ts';

const QUIET_MS = 2000;
const EVERY_MS = process.stderr.isTTY ? 200 : 5000;

/** Counts long work on standard error: one line that updates on a terminal, a line now and then elsewhere. */
export class Progress {
  readonly #label: string;
  readonly #total: number | undefined;
  #done = 0;
  #nextAt = performance.now() + QUIET_MS;
  #shown = false;

  constructor(label: string, total?: number) {
    this.#label = label;
    this.#total = total;
  }

  advance(amount: number = 1): void {
    this.#done += amount;
    if (performance.now() < this.#nextAt) return;
    this.#nextAt = performance.now() + EVERY_MS;
    const figures = [this.#done, this.#total ?? []].flat().map((figure) => figure.toLocaleString('en-US'));
    const line = `${this.#label}: ${figures.join(' of ')}`;
    if (!process.stderr.isTTY) return inform(line);
    process.stderr.write(`\r\u001B[K${line}`);
    this.#shown = true;
  }

  end(): void {
    if (this.#shown) process.stderr.write('\r\u001B[K');
    this.#shown = false;
  }
}

export async function* withProgress<Item>(label: string, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  const progress = new Progress(label);
  try {
    for await (const item of items) {
      yield item;
      progress.advance();
    }
  } finally {
    progress.end();
  }
}
