import { type Command, QuadrilleError } from '@quadrille/core';
import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import { isAt, type Site, sitesOf } from '../scratch/asks.ts';
import { haltOf, undoOf } from './recalls.ts';

/** The ask of a served step, in a scenario that names none. */
const ONLY_ASK = 'ask';

/** Gives each event of a scenario the ask that it is most likely meant for. */
export class Asking {
  readonly #definition: Definition;
  readonly #sites: readonly Site[];
  /** What the participant's plans have sent, oldest first, with the events that can answer each. */
  readonly #sent: { readonly ask: string; readonly answers: readonly string[]; isAnswered: boolean }[] = [];

  constructor(definition: Definition) {
    this.#definition = definition;
    this.#sites = sitesOf(definition);
  }

  /** Says what an emitted event is, if a plan sent it. */
  note(event: string, ask: string | undefined): 'command' | 'recall' | undefined {
    for (const site of this.#sites.filter((each) => isAt(ask ?? '', each))) {
      const answers = answersOf(site).get(event);
      if (!ask || !answers) continue;
      this.#sent.push({ ask, answers, isAnswered: false });
      return event === site.command.asks ? 'command' : 'recall';
    }
    return undefined;
  }

  /** An answer goes to the oldest request that still waits for one. Undefined for an event that has no ask. */
  askFor(event: string, named: string | undefined): string | undefined {
    const requests = this.#sent.filter(
      ({ ask, answers }) => answers.includes(event) && ask === (named ?? ask),
    );
    const request = requests.find(({ isAnswered }) => !isAnswered) ?? requests.at(-1);
    if (request) request.isAnswered = true;
    if (request ?? named) return request?.ask ?? named;
    if (this.#sites.some((site) => [...answersOf(site).values()].flat().includes(event))) {
      const message = `The plan has asked nothing that "${event}" answers. Begin the saga, and give it the earlier answers first.`;
      throw new QuadrilleError('INVALID_EVENT', message);
    }
    const isServed = [...this.#definition.handlers.values()]
      .map(({ declaration }) => modelOf(declaration))
      .some(({ serves, consumes, flow }) => serves && consumes.includes(event) && event !== flow?.completes);
    return isServed ? ONLY_ASK : undefined;
  }
}

/** By the request that they answer. */
function answersOf({ command: { name, asks, succeeds, refuses } }: Site): Map<string, string[]> {
  const verdicts = refuses ? [succeeds, refuses] : [succeeds];
  const recalls = [undoOf, haltOf].map((of) => of({ name } as Command));
  return new Map([
    [asks, verdicts],
    ...recalls.map((each): [string, string[]] => [each.asks.name, [each.answers.name]]),
  ]);
}
