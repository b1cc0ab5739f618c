import type { Note, Step } from '@quadrille/core';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { MemoryLog } from '../memory/log.ts';
import type { Chore, Violation } from './moves.ts';
import { sagaInWords } from './narrate.ts';
import { INJECTED } from './saboteur.ts';

type Command = NonNullable<ReturnType<typeof ownTopics.commands.parse>>;

/** What the runtime says of a request that waited for its turn until its time ran out. */
const HELD_UP = /^The (call|lookup|reverse) had no answer within/;

/** Plays the people around the system: those who answer waits, and the operator who redrives. */
export class People {
  /** Contradictions that the runtime itself noticed. The evidence usually says it better. */
  readonly contradictions: Violation[] = [];
  readonly #log: MemoryLog;
  readonly #add: (chore: Chore) => void;
  readonly #report: (violation: Violation) => void;
  readonly #waits = new Map<string, (sagaId: string, ask: string | undefined) => unknown>();

  constructor(log: MemoryLog, add: (chore: Chore) => void, report: (violation: Violation) => void) {
    this.#log = log;
    this.#add = add;
    this.#report = report;
  }

  whenWaiting(
    { participant, name }: Step,
    action: (sagaId: string, ask: string | undefined) => unknown,
  ): void {
    this.#waits.set(`${participant}/${name}`, action);
  }

  /** `knownAs` is what the code calls the note's handler. */
  attendTo(note: Note, knownAs: string = note.handler): void {
    const subject = `${note.participant}/${knownAs}`;
    const key = { sagaId: String(note.sagaId), ask: note.ask };
    const saga = sagaInWords(key);
    const answer = note.type === 'waiting' && this.#waits.get(`${note.participant}/${note.handler}`);
    if (answer)
      this.#add({
        name: `answer the wait of ${subject} for ${saga}`,
        run: () => answer(key.sagaId, key.ask),
      });
    if (note.type !== 'retry' && note.type !== 'dead-letter') return;

    const { kind, message, stack = message } = note.cause;
    // Calls that throw are judged where they are made.
    const blameless =
      message.includes(INJECTED) ||
      HELD_UP.test(message) ||
      kind === 'unavailable' ||
      kind === 'crash-loop' ||
      (note.type === 'dead-letter' && note.work === 'call');
    if (kind === 'broken-flow') {
      this.contradictions.push({ rule: kind, subject, message: `G4: ${saga}: ${message}` });
    } else if (!blameless) {
      const failure = `The ${note.work} of ${subject} failed for ${saga}: ${stack}`;
      this.#report({ rule: 'threw', subject, message: failure });
    } else if (note.type === 'dead-letter') {
      this.#add({
        name: `redrive the dead letter of ${subject} for ${saga}`,
        run: () => this.#redrive(note),
      });
    }
  }

  #redrive({ participant, deadLetterId }: Pick<Command, 'participant' | 'deadLetterId'>): void {
    const command: Command = { type: 'redrive', participant, deadLetterId, requestedBy: 'simulation' };
    const value = Buffer.from(JSON.stringify(command));
    this.#log.append(ownTopics.commands.name, [{ key: deadLetterId, value, headers: {} }]);
  }
}
