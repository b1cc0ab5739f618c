import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import type { Duration, EventType, Sagas } from '@quadrille/core';
import { milliseconds } from '@quadrille/core/internal/text';
import { asReceived } from '@quadrille/core/internal/wire';
import { type Effects, type Emitted, SAGA_ID, type Subject } from './subject.ts';

/** Your own code in a transaction: to write rows, or to `begin`, `cancel`, `resolve` or `publish`. */
type Work<Tx> = (context: { readonly tx: Tx; readonly sagas: Sagas<Tx>; readonly sagaId: string }) => unknown;

/** Looks at the database afterwards. It fails by throwing, as any assertion does, or by returning false. */
type Inspection<Tx> = (context: {
  readonly tx: Tx;
  readonly sagaId: string;
  readonly emitted: readonly Emitted[];
}) => unknown;

export interface ArrivalOptions {
  /**
   * Which ask a plan's command or answer belongs to, such as `card` or `held/1`. Default: for an answer,
   * the oldest ask that waits for it; for a step that serves a command, `ask`.
   */
  readonly ask?: string;
}

/** One saga's past. Each method returns a new scenario, so that tests can share a beginning. */
export interface Given<Tx> {
  /** The participant has handled this event. */
  given<Data>(event: EventType<Data>, data: NoInfer<Data>, options?: ArrivalOptions): Given<Tx>;
  givenTransaction(work: Work<Tx>): Given<Tx>;
  when<Data>(event: EventType<Data>, data: NoInfer<Data>, options?: ArrivalOptions): Then<Tx>;
  whenTransaction(work: Work<Tx>): Then<Tx>;
  /** Virtual time, in which retries, lookups, timeouts and deadlines fall due. */
  whenTimePasses(duration: Duration): Then<Tx>;
  /** An earlier handler or call is expected to have failed, and to be waiting for its retry. */
  givenFailed<Data>(event: EventType<Data>, data: NoInfer<Data>, options?: ArrivalOptions): Given<Tx>;
}

/** Each method runs the scenario in a clean database, and rejects unless it ends as stated. */
export interface Then<Tx> {
  /** It emits this event, and no other. */
  thenEmits<Data>(event: EventType<Data>, data: NoInfer<Data>, inspection?: Inspection<Tx>): Promise<void>;
  thenEmitsNothing(inspection?: Inspection<Tx>): Promise<void>;
  /** Its plan sends these commands, given as each ask's data, and nothing else. */
  thenAsks(commands: Readonly<Record<string, unknown>>, inspection?: Inspection<Tx>): Promise<void>;
  /** Its plan asks for these to be undone, or for this pivot to halt, and sends nothing else. */
  thenRecalls(asks: readonly string[], inspection?: Inspection<Tx>): Promise<void>;
  /** A handler or a call throws an error with such a message, and is left to be retried. */
  thenFails(message: RegExp, inspection?: Inspection<Tx>): Promise<void>;
  /** No handler fails. The rest is for the inspection to say. */
  thenHolds(inspection: Inspection<Tx>): Promise<void>;
}

const RECALLED = Symbol('taken back');

type Happening = (subject: Subject) => Promise<unknown>;
export type WithSubject = (use: (subject: Subject) => Promise<void>) => Promise<void>;

interface Past {
  readonly happening: Happening;
  readonly fails: boolean;
}

const arrival =
  (event: EventType, data: unknown, { ask }: ArrivalOptions = {}): Happening =>
  (subject) =>
    subject.deliver(event, data, ask);

const transaction =
  (work: Work<unknown>): Happening =>
  ({ sagas }) =>
    sagas.transaction(async (tx) => work({ tx, sagas, sagaId: SAGA_ID }));

export function scenario(withSubject: WithSubject, past: readonly Past[] = []): Given<unknown> {
  const after = (happening: Happening, fails = false): Given<unknown> =>
    scenario(withSubject, [...past, { happening, fails }]);
  const upon = (happening: Happening): Then<unknown> => outcome(withSubject, past, happening);
  return {
    given: (...event) => after(arrival(...event)),
    givenFailed: (...event) => after(arrival(...event), true),
    givenTransaction: (work) => after(transaction(work)),
    when: (...event) => upon(arrival(...event)),
    whenTransaction: (work) => upon(transaction(work)),
    whenTimePasses: (duration) => upon((subject) => subject.pass(milliseconds(duration))),
  };
}

function outcome(withSubject: WithSubject, past: readonly Past[], when: Happening): Then<unknown> {
  const run = (expect: (effects: Effects) => void, inspection?: Inspection<unknown>): Promise<void> =>
    withSubject(async (subject) => {
      for (const { happening, fails } of past) {
        const effects = await effectsOf(subject, happening);
        if (fails) requireFailure(effects, /(?:)/);
        else requireSuccess(effects, 'given');
      }
      const effects = await effectsOf(subject, when);
      expect(effects);
      if (!inspection) return;
      const context = { sagaId: SAGA_ID, emitted: effects.emitted };
      const held = await subject.sagas.transaction(async (tx) => inspection({ tx, ...context }));
      assert.notEqual(held, false, 'The inspection returned false.');
    });
  const emitting = (expected: () => Emitted[]) => (effects: Effects) => {
    requireSuccess(effects, 'when');
    assert.deepEqual(
      effects.emitted.map(({ type, data }) => ({ type, data })),
      expected(),
    );
  };
  return {
    thenEmits: (event, data, inspection) =>
      run(
        emitting(() => [{ type: event.name, data: asReceived(event, data) }]),
        inspection,
      ),
    thenEmitsNothing: (inspection) =>
      run(
        emitting(() => []),
        inspection,
      ),
    thenAsks: (commands, inspection) => run((effects) => requireRequests(effects, commands), inspection),
    thenRecalls: (asks, inspection) =>
      run(
        (effects) => requireRequests(effects, Object.fromEntries(asks.map((ask) => [ask, RECALLED]))),
        inspection,
      ),
    thenFails: (message, inspection) => run((effects) => requireFailure(effects, message), inspection),
    thenHolds: (inspection) => run((effects) => requireSuccess(effects, 'when'), inspection),
  };
}

async function effectsOf(subject: Subject, happening: Happening): Promise<Effects> {
  await happening(subject);
  await subject.pass(0);
  return subject.takeEffects();
}

function requireSuccess({ failures: [failure] }: Effects, part: 'given' | 'when'): void {
  if (failure) assert.fail(`A handler failed in "${part}": ${failure.stack ?? failure.message}`);
}

function requireRequests(effects: Effects, expected: Readonly<Record<string, unknown>>): void {
  requireSuccess(effects, 'when');
  const sent = effects.requests.map(({ kind, ask, data }) => [ask, kind === 'recall' ? RECALLED : data]);
  const wanted = Object.entries(expected).map(([ask, data]) => {
    const command = effects.requests.find((each) => each.ask === ask && each.kind === 'command');
    return [ask, command && data !== RECALLED ? asReceived(command.event, data) : data];
  });
  assert.deepEqual(Object.fromEntries(sent), Object.fromEntries(wanted));
}

function requireFailure({ failures, emitted }: Effects, message: RegExp): void {
  if (failures.length === 0)
    assert.fail(`A handler was to fail, and none did. Emitted: ${inspect(emitted, { depth: null })}`);
  assert.match(failures.map((failure) => failure.message).join('\n'), message);
}
