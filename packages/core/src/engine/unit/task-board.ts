import type { Session } from '../../database/session.ts';
import { modelOf } from '../../kinds/kinds.ts';
import { type Key, rowIdOf } from '../../store/states.ts';
import { deleteTask, insertTask, promoteNext, type Task, updateTask } from '../../store/tasks.ts';
import type { IncomingRecord } from '../../transport/transport.ts';
import { type Envelope, keyForUnkeyed } from '../../wire/envelope.ts';
import { type Job, workOf } from '../job.ts';
import type { Output } from './output.ts';
import type { Setup } from '../setup.ts';

export function keyOf(key: Key): string {
  return `${key.handler}/${rowIdOf(key)}`;
}

export interface NoteSubject {
  readonly handler: string;
  readonly sagaId: string | null;
  readonly flow: string | undefined;
  readonly ask: string | undefined;
  readonly event: { id: string; type: string } | undefined;
}

const NONE: readonly Task[] = [];

/** The tasks of a unit's sagas. Their keys and rows are locked, so nobody else adds to, claims or ends them. */
export class TaskBoard<Tx> {
  readonly #setup: Setup<Tx>;
  readonly #session: Session<Tx>;
  readonly #output: Output<Tx>;
  readonly #now: number;
  readonly #tasks = new Map<string, readonly Task[]>();
  readonly #writes: (() => void)[] = [];

  constructor(setup: Setup<Tx>, session: Session<Tx>, output: Output<Tx>, now: number) {
    this.#setup = setup;
    this.#session = session;
    this.#output = output;
    this.#now = now;
  }

  load(tasks: readonly Task[]): void {
    for (const task of tasks) this.#remember(task);
  }

  /** All but those that are queued behind another. */
  of(key: Key): readonly Task[] {
    return (this.#tasks.size > 0 && this.#tasks.get(keyOf(key))) || NONE;
  }

  /** The job's task as it is now, unless it has ended or been claimed again since the job claimed it. */
  heldBy({ task: claimed }: Job): Task | undefined {
    if (!claimed) return undefined;
    const { id, claim, kind } = claimed;
    return this.of(claimed).find(
      (t) => t.id === id && t.claim === claim && t.kind === kind && t.status === 'pending',
    );
  }

  /** A task that is due now, not yet stored. */
  draft({ sagaId, handler, ask }: Key, kind: Task['kind'], envelope: Envelope | undefined): Task {
    return {
      id: this.#setup.newId(),
      sagaId,
      handler,
      ask,
      kind,
      lane: null,
      status: 'pending',
      dueAt: this.#now,
      claim: 0,
      attempts: 0,
      deferrals: 0,
      callExpiresAt: null,
      callAgain: false,
      verdict: null,
      deadLetterId: null,
      cause: null,
      envelope: envelope ?? null,
    };
  }

  /** Stores a new task with its record, or the changes to a known one. */
  put(task: Task, record?: IncomingRecord): void {
    const before = this.of(task).find(({ id }) => id === task.id);
    this.#writes.push(() =>
      before
        ? updateTask(this.#session, task)
        : insertTask(this.#session, this.#setup.definition.name, task, record),
    );
    if (before && task.lane === null) this.#vacate(before);
    if (task.status === 'pending') this.#output.wakeIn(task.dueAt - this.#now);
    if (task.status !== 'queued') this.#remember(task);
  }

  /** Ends a task, and tells the journal if it had been told of trouble. */
  remove(task: Task, how: 'recovered' | 'overtaken' = 'recovered', record?: IncomingRecord): void {
    if (task.cause) this.#output.note({ type: how, ...this.about(task, record) });
    // A dead letter's bytes are kept even when it no longer matters.
    if (task.status === 'dead') return this.put({ ...task, status: 'discarded', lane: null });
    this.#writes.push(() => deleteTask(this.#session, task));
    this.#vacate(task);
    this.#tasks.set(keyOf(task), this.#without(task));
  }

  removeWhere(key: Key, how: 'recovered' | 'overtaken', matches: (task: Task) => boolean): void {
    for (const task of this.of(key)) if (task.status !== 'discarded' && matches(task)) this.remove(task, how);
  }

  subject(
    { handler, sagaId, ask }: Key,
    envelope: Envelope | null | undefined,
    record?: IncomingRecord,
  ): NoteSubject {
    const declared = this.#setup.definition.handlers.get(handler);
    return {
      handler,
      sagaId: record && sagaId === keyForUnkeyed(envelope) ? null : sagaId,
      flow: (declared && modelOf(declared.declaration).flow?.name) ?? envelope?.flow,
      ask: ask ?? envelope?.ask,
      event: envelope ? { id: envelope.id, type: envelope.type } : undefined,
    };
  }

  about(task: Task, record?: IncomingRecord): NoteSubject & { taskId: string; work: string } {
    const handler = this.#setup.definition.handlers.get(task.handler);
    const work = handler ? workOf(handler, task) : task.kind;
    return { ...this.subject(task, task.envelope, record), taskId: task.id, work };
  }

  /** Until this nothing is written, so a decision that fails half way leaves nothing behind. */
  flush(): void {
    for (const write of this.#writes.splice(0)) write();
  }

  #vacate(task: Task): void {
    if (task.lane === null) return;
    this.#writes.push(() => promoteNext(this.#session, this.#setup.definition.name, task));
    this.#output.wakeIn(0);
  }

  #remember(task: Task): void {
    this.#tasks.set(keyOf(task), [...this.#without(task), task]);
  }

  #without(task: Task): Task[] {
    return this.of(task).filter(({ id }) => id !== task.id);
  }
}
