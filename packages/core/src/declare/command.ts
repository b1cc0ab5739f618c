import { QuadrilleError } from '../errors.ts';
import { type CommandDeclaration, type Phase, recallOf } from '../kinds/command.ts';
import { event, type EventType, requireName } from './event.ts';

export interface CommandOptions<Data, Done, Refusal> {
  readonly asks: EventType<Data>;
  readonly succeeds: EventType<Done>;
  readonly refuses?: EventType<Refusal>;
}

/** What a plan can ask of a participant: the contract that the two share. */
export interface Command<Data = unknown, Done = unknown, Refusal = unknown> extends CommandOptions<
  Data,
  Done,
  Refusal
> {
  readonly name: string;
}

/** Declares a command by its events. Its name begins those of the two topics on which it is taken back. */
export function command<Data, Done, Refusal = never>(
  name: string,
  options: CommandOptions<Data, Done, Refusal>,
): Command<Data, Done, Refusal> {
  requireName('command', name);
  const names = [options.asks, options.succeeds, options.refuses].flatMap((each) => each?.name ?? []);
  if (new Set(names).size < names.length) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `Command "${name}" uses one event for two of asks, succeeds and refuses. Give each its own.`,
    );
  }
  return { name, ...options };
}

export function describeCommand({ name, asks, succeeds, refuses }: Command): CommandDeclaration {
  return { name, asks: asks.name, succeeds: succeeds.name, refuses: refuses?.name };
}

/** They have no fields, so that no payload can keep a saga from unwinding. */
export function recallEventsOf(
  { name }: Command,
  phase: Phase | undefined,
): { asks: EventType; answers: EventType } | undefined {
  const recall = recallOf(name, phase);
  const empty = (topic: string, record: string): EventType =>
    event(topic, { type: 'record', namespace: 'quadrille', name: record, fields: [] });
  return recall && { asks: empty(recall.asks, 'Recall'), answers: empty(recall.answers, 'Recalled') };
}
