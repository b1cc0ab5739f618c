import type { ConvoyPlan, Session, Terms } from '../../database/session.ts';
import { type Handler, knownNameOf } from '../../declare/definition.ts';
import type { Ending } from '../../declare/origin.ts';
import type { Context, ManyContext, MaybePromise, TransactionContext } from '../../declare/handler.ts';
import { merged } from '../../merged.ts';
import { readStanding, type Standing } from './standing.ts';
import { type InboxRow, readInbox, writeInbox } from '../../store/inbox.ts';
import { lockKeys } from '../../store/locks.ts';
import { type Key, readSnapshot, type Snapshot, type StateRow, writeDeadlines } from '../../store/states.ts';
import { readTasks } from '../../store/tasks.ts';
import type { Work } from '../../telemetry/activity.ts';
import { SagaSpan, type TraceHeaders } from '../../telemetry/tracing.ts';
import { type Job, workOf } from '../job.ts';
import { KeyMap } from './key-map.ts';
import { Output } from './output.ts';
import type { Setup } from '../setup.ts';
import { TaskBoard } from './task-board.ts';

type Write<Tx, Row> = (session: Session<Tx>, participant: string, rows: readonly Row[]) => void;

/**
 * The unit of work: some sagas' stored state, locked and read in one round trip, and the changes
 * to it, written in another.
 */
export class Unit<Tx> {
  readonly setup: Setup<Tx>;
  readonly session: Session<Tx>;
  readonly output: Output<Tx>;
  readonly tasks: TaskBoard<Tx>;
  /** On the database's clock. */
  readonly now: number;
  readonly prunedBefore: number;
  readonly transaction: string;
  readonly standing: Standing | undefined;
  /** The ending whose handler is running, where no call from that handler can change it. */
  ending: Ending | undefined;
  /** Its handler has cancelled the saga that it was completing. */
  mayBeOverruled = false;
  /** Its handler is giving a reminder, which decides nothing, so a call from that handler may. */
  isReminding = false;
  readonly #states: KeyMap<StateRow>;
  readonly #handled: KeyMap<InboxRow>;
  readonly #changedStates = new KeyMap<StateRow>();
  readonly #addedInbox: InboxRow[] = [];
  readonly #gathered = new Map<Write<Tx, never>, unknown[]>();
  #fault: Error | undefined;

  static async open<Tx>(
    setup: Setup<Tx>,
    session: Session<Tx>,
    keys: readonly Key[],
    inbox: readonly InboxRow[] = [],
  ): Promise<Unit<Tx>> {
    const participant = setup.definition.name;
    lockKeys(session, participant, keys);
    const [snapshot, handled, standing] = await Promise.all([
      readSnapshot(session, participant, keys),
      inbox.length > 0 ? readInbox(session, participant, inbox) : [],
      readStanding(setup, session, keys),
    ]);
    const unit = new Unit(setup, session, snapshot, handled, standing);
    if (snapshot.withTasks.length > 0)
      unit.tasks.load(await readTasks(session, participant, snapshot.withTasks));
    return unit;
  }

  private constructor(
    setup: Setup<Tx>,
    session: Session<Tx>,
    snapshot: Snapshot,
    handled: readonly InboxRow[],
    standing: Standing | undefined,
  ) {
    this.setup = setup;
    this.session = session;
    this.now = snapshot.now;
    this.prunedBefore = snapshot.prunedBefore;
    this.transaction = snapshot.transaction;
    this.standing = standing;
    this.output = new Output(setup, session);
    this.tasks = new TaskBoard(setup, session, this.output, snapshot.now);
    this.#states = new KeyMap(snapshot.states);
    this.#handled = new KeyMap(handled);
  }

  state<Detail>(key: Key): StateRow<Detail> | undefined {
    return this.#states.get(key) as StateRow<Detail> | undefined;
  }

  save(row: StateRow): void {
    this.#states.put(row);
    this.#changedStates.put(row);
  }

  /** Moves a running origin's deadline. Null stops it. */
  setDeadline(key: Key, at: number | null): void {
    this.gather(writeDeadlines, { key, at });
    if (at !== null) this.output.wakeIn(at - this.now);
  }

  /** `write` is called once with all its rows, after the states are written. */
  gather<Row>(write: Write<Tx, Row>, row: Row): void {
    if (!this.#gathered.get(write)?.push(row)) this.#gathered.set(write, [row]);
  }

  /** Whether the inbox has the row that `open` was asked about for this key. */
  hasHandled(key: Key): boolean {
    return this.#handled.get(key) !== undefined;
  }

  markHandled(row: InboxRow): void {
    this.#addedInbox.push(row);
  }

  /** Whether the stored status has changed. Only a handler's own call can do that, and it may have taken it back. */
  async hasMoved(key: Key): Promise<boolean> {
    const { states } = await readSnapshot(this.session, this.setup.definition.name, [key]);
    return states[0]?.status !== this.state(key)?.status;
  }

  /** Fails the unit, even if the handler that is running catches the error. */
  spoil(fault: Error): Error {
    return (this.#fault ??= fault);
  }

  /** Runs users' code with the transaction, and the calls that act in it. */
  lend<Result>(
    use: (context: Omit<ManyContext<unknown, Tx, never>, 'sagas'>) => MaybePromise<Result>,
    terms: Terms,
  ): Promise<Result> {
    const { deps, callsIn } = this.setup;
    return this.#unlessSpoilt(this.session.lendToHandler((tx) => use({ tx, deps, ...callsIn(tx) }), terms));
  }

  /** Runs a handler for one job. */
  run<Result>(
    job: Job,
    use: (context: TransactionContext<unknown, Tx>) => MaybePromise<Result>,
    terms: Terms = { timeoutMs: this.setup.handlerTimeoutMs },
    refused?: (result: Result) => boolean,
  ): Promise<Result> {
    return this.#unlessSpoilt(this.session.lendToHandler(this.bind(job, use), terms, refused));
  }

  /** Runs handlers for one or more of the plan's riders, from the first on. */
  runInConvoy(plan: ConvoyPlan<Tx>, terms: Terms): Promise<unknown[]> {
    return this.#unlessSpoilt(this.session.lendToConvoy(plan, terms));
  }

  /** Gives a handler all of its context but the transaction. */
  bind<Result>(
    job: Job,
    use: (context: TransactionContext<unknown, Tx>) => MaybePromise<Result>,
  ): (tx: Tx) => MaybePromise<Result> {
    return (tx) => {
      const call = (): MaybePromise<Result> =>
        use({ tx, ...this.setup.callsIn(tx), ...contextOf(this.setup, job) });
      return job.span ? job.span.around(call) : call();
    };
  }

  startSpan(handler: Handler, job: Job): void {
    const participant = this.setup.definition.name;
    const detail = this.state<TraceHeaders & { trigger?: Job['envelope'] }>(job)?.detail;
    const parent = job.envelope?.traceparent ? job.envelope : (detail?.trigger ?? detail);
    const name = knownNameOf(this.setup.definition, handler.name);
    job.span ??= new SagaSpan(`${participant} ${name} ${workOf(handler, job)}`, parent, {
      'quadrille.participant': participant,
      'quadrille.handler': name,
      'quadrille.saga_id': job.sagaId,
      'quadrille.ask': job.ask ?? job.envelope?.ask,
      'messaging.message.id': job.envelope?.id,
    });
  }

  report(job: Job, work: Work, action: string): void {
    const { handler, sagaId, envelope, failure } = job;
    const sagaStart = this.state(job)?.sagaStart;
    const [eventId, eventType, eventTime] = [envelope?.id, envelope?.type, envelope?.time];
    const cause = action === 'skip' ? undefined : failure?.cause;
    const ask = job.ask ?? envelope?.ask;
    this.output.report({
      handler,
      sagaId,
      ask,
      work,
      action,
      eventId,
      eventType,
      eventTime,
      sagaStart,
      cause,
    });
    const { span } = job;
    if (span && this.session.owned) this.session.afterCommit.push(() => span.end(action, cause?.message));
    else span?.end(action);
  }

  flush(): void {
    this.tasks.flush();
    if (this.#addedInbox.length > 0) writeInbox(this.session, this.setup.definition.name, this.#addedInbox);
    this.output.flush({ states: this.#changedStates.all() });
    for (const [write, rows] of this.#gathered)
      write(this.session, this.setup.definition.name, rows as never[]);
  }

  async #unlessSpoilt<Result>(lent: Promise<Result>): Promise<Result> {
    const result = await lent;
    if (this.#fault) throw this.#fault;
    return result;
  }
}

export function subjectOf({ sagaId, ask }: Job): { sagaId: string; ask?: string } {
  return ask ? { sagaId, ask } : { sagaId };
}

export function contextOf<Tx>({ definition, deps, log }: Setup<Tx>, job: Job): Context<unknown> {
  const saga = subjectOf(job);
  const step = knownNameOf(definition, job.handler);
  return merged(saga, { deps, log: log.child(merged(saga, { step, eventId: job.envelope?.id })) });
}
