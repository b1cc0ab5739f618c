import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import type { Fact } from './facts.ts';
import type { IntoOptions } from './preparation.ts';

/** What JavaScript says when `deps` is undefined, or `tx` is not an ORM's. A missing row can cause the first too. */
const MAY_LACK_SETUP = /Cannot (read properties of undefined|destructure)|is not a function/;

/** Says what the command line left out that could explain why sagas differ. */
export class Advice {
  readonly #options: IntoOptions;
  readonly #beginsSagas: boolean;
  #metUndefined = false;

  constructor({ handlers }: Definition, options: IntoOptions) {
    this.#options = options;
    this.#beginsSagas = [...handlers.values()].some(({ declaration }) =>
      modelOf(declaration).outputs.some(({ role }) => role === 'start'),
    );
  }

  consider(replayed: readonly Fact[]): void {
    this.#metUndefined ||= replayed.some(
      (fact) => fact.kind === 'failure' && MAY_LACK_SETUP.test(fact.message),
    );
  }

  lines(): string[] {
    const { setup, seed, copy } = this.#options;
    const lines: string[] = [];
    if (!setup && this.#metUndefined) {
      lines.push(
        'The handlers got no "deps", and a "tx" that is not an ORM\'s. If they need either, export it from a module, and name that with --setup.',
      );
    }
    if (!setup && !copy && this.#beginsSagas) {
      lines.push(
        'The sagas began without the rows that the application writes with them. Write those in the "begin" of a module, and name that with --setup.',
      );
    }
    if (!seed && !copy) {
      const otherwise = lines.length > 0 ? 'If they still differ' : 'If the handlers need rows';
      lines.push(`The database began empty. ${otherwise}, give it --seed or --copy.`);
    }
    return lines;
  }
}
