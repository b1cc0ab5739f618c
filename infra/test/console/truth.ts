import type { TrackedShop } from '../../src/console/tracked-shop.ts';

// What the console should say, worked out from the services' databases alone: no topic, and none of its code.

export const STEPS = ['inventory', 'payment', 'points'] as const;
export type Step = (typeof STEPS)[number];

/** Each step's success, refusal and undo. */
const EVENTS = {
  inventory: ['inventory.deducted', 'inventory.failed', 'inventory.restored'],
  payment: ['payment.charged', 'payment.failed', 'payment.refunded'],
  points: ['points.awarded', 'points.failed', 'points.revoked'],
} as const;
const SUCCEEDED = ['done', 'reversing', 'undone', 'confirmed'];
const UNWINDS = ['refused', 'undone'];

interface Task {
  saga_id: string;
  status: string;
  attempts: number;
  dead_letter_id: string;
}

/** One change to a task, with the state that its transaction left the step in. */
interface Change {
  task: string;
  letter: string | null;
  status: string;
  is_redrive: boolean;
  has_failed: boolean;
  step: string | null;
}

/** A task leaves no row once it is done, so each service's database is made to log what happens to them. */
export async function logTaskChanges({ box, shop }: TrackedShop) {
  for (const sql of [
    `create table task_log (nth serial, task text, letter text, status text, is_redrive boolean, has_failed boolean, step text)`,
    `create function log_task() returns trigger language plpgsql as $$ begin
       insert into public.task_log (task, letter, status, is_redrive, has_failed, step)
       values (old.id, case when old.status = 'dead' then old.dead_letter_id end, coalesce(new.status, 'gone'),
         new.status = 'pending' and new.dead_letter_id is null,
         new.cause::text <> old.cause::text or (new.kind = 'event' and new.attempts > old.attempts),
         (select status from quadrille.states where saga_id = old.saga_id));
       return null;
     end $$`,
    `create constraint trigger log_task after update or delete on quadrille.tasks
     initially deferred for each row execute function log_task()`,
  ]) {
    await Promise.all(STEPS.map((step) => box.query(shop.databases[step], sql)));
  }
}

export function tally(names: string[]) {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export async function readTruth(tracked: TrackedShop) {
  const { box, shop } = tracked;
  const [orders, ...books] = await Promise.all([
    box.query<{ id: string; status: string }>(shop.databases.order, 'select id, status from orders'),
    ...STEPS.map((step) => booksOf(tracked, step)),
  ]);
  const sagas: Record<string, string> = {};
  /** Who holds up which saga, and how. */
  const holdups: string[] = [];
  const events: string[] = [];

  for (const { id, status: ending } of orders) {
    const states = books.map((book) => book.states.get(id) ?? 'idle');
    const troubles = books.map(({ name, tasks }, nth) => {
      const [state = '', before = 'done', after = ''] = [states[nth], states[nth - 1], states[nth + 1]];
      const [success, refusal, undo] = EVENTS[name];
      if (SUCCEEDED.includes(state)) events.push(success);
      if (UNWINDS.includes(state)) events.push(state === 'refused' ? refusal : undo);

      const own = tasks.filter((task) => task.saga_id === id);
      if (own.some(({ status }) => status === 'dead')) return 'dead-letter';
      // The schedule allows one retry.
      if (own.some(({ status, attempts }) => status === 'pending' && attempts > 1)) return 'stuck';
      if (state === 'done' && ending === 'completed') return 'silent confirm';
      if (state === 'reversing' || (state === 'done' && (ending === 'cancelled' || UNWINDS.includes(after))))
        return `silent ${undo}`;
      const mayRun = state === 'calling' || (state === 'idle' && SUCCEEDED.includes(before));
      if (!mayRun || own.some(({ status }) => status === 'discarded')) return undefined;
      if (ending !== 'cancelled') return `silent ${success}`;
      return state === 'calling' ? 'silent find-out' : 'silent answer';
    });
    holdups.push(...troubles.flatMap((trouble, nth) => (trouble ? `${id} ${STEPS[nth]} ${trouble}` : [])));
    events.push('order.created', ...(ending === 'pending' ? [] : [`order.${ending}`]));

    if (troubles.includes('dead-letter') || troubles.includes('stuck')) sagas[id] = 'needs-attention';
    else if (ending === 'pending')
      sagas[id] = states.some((state) => UNWINDS.includes(state)) ? 'compensating' : 'running';
    else sagas[id] = ending === 'cancelled' && troubles.some(Boolean) ? 'compensating' : ending;
  }

  const dead = books.flatMap(({ name, tasks }) =>
    tasks.filter(({ status }) => status === 'dead').map((task) => ({ ...task, name })),
  );
  // Junk on payment's trigger is listed for as long as it is a dead letter.
  for (const { saga_id: id, name } of dead.filter((task) => !sagas[task.saga_id])) {
    sagas[id] = 'needs-attention';
    holdups.push(`${id} ${name} dead-letter`);
    events.push('inventory.deducted');
  }
  return {
    sagas,
    holdups: holdups.toSorted(),
    events: tally(events),
    deadLetters: Object.fromEntries(dead.map(({ dead_letter_id: id, name }) => [id, name])),
    fates: Object.fromEntries(books.flatMap(({ changes }) => fatesOf(changes))),
  };
}

async function booksOf({ box, shop }: TrackedShop, name: Step) {
  const read = <Row>(sql: string) => box.query<Row>(shop.databases[name], sql);
  const [states, tasks, changes] = await Promise.all([
    read<{ saga_id: string; status: string }>('select saga_id, status from quadrille.states'),
    read<Task>('select saga_id, status, attempts, dead_letter_id from quadrille.tasks'),
    read<Change>('select * from task_log order by nth'),
  ]);
  return { name, states: new Map(states.map((row) => [row.saga_id, row.status])), tasks, changes };
}

/** For each dead letter that is no longer one: the command that was obeyed and what came of it, or `overtaken`. */
function fatesOf(changes: Change[]): [string, string][] {
  return changes.flatMap(({ task, letter, status, is_redrive, step }, nth): [string, string][] => {
    if (!letter || status === 'dead') return [];
    if (!is_redrive)
      return [[letter, status === 'discarded' && step !== 'blocked' ? 'discard discarded' : 'overtaken']];
    const later = changes.slice(nth + 1).filter((change) => change.task === task);
    const end = later.findIndex((change) => change.status !== 'pending');
    const hasFailed = later.slice(0, end < 0 ? undefined : end).some((change) => change.has_failed);
    if (end < 0) return [[letter, hasFailed ? 'redrive retrying' : 'redrive running']];
    if (later[end]?.status === 'dead') return [[letter, 'redrive failed-again']];
    if (later[end]?.step !== 'blocked') return [[letter, 'redrive mended']];
    return [[letter, hasFailed ? 'redrive failed-again' : 'redrive too-late']];
  });
}
