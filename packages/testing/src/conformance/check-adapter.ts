import type { MaybePromise } from '@quadrille/core';
import { sandbox } from '../sandbox/sandbox.ts';
import type { StartArguments } from '../sandbox/options.ts';
import type { StackOptions } from '../stack/stack.ts';
import { behaviour, watching } from './behaviour.ts';
import { contract } from './contract.ts';
import { type Acts, jobs } from './jobs.ts';
import type { AdapterUnderTest, Rules, Trial } from './trial.ts';

/** Being deferred, its constraint can fail a commit. */
const MARKS = 'create table marks (name text unique deferrable initially deferred)';

/**
 * Holds a database adapter to what Quadrille needs of it, in a sandbox. Returns the rules that it keeps, and
 * throws an `AggregateError` that names each one it breaks. Its pool must allow at least four connections.
 */
export async function checkAdapter<Tx>(
  open: (url: string) => MaybePromise<AdapterUnderTest<Tx>>,
  options?: StackOptions,
): Promise<string[]> {
  const { worker, job } = jobs<Tx>();
  const box = await sandbox([worker], { ...options, partitions: 1 });
  let subject: AdapterUnderTest<Tx> | undefined;
  try {
    const url = await box.createDatabase();
    await box.query(url, MARKS);
    subject = await open(url);
    const { adapter, execute } = subject;
    const trial: Trial<Tx> = {
      ...subject,
      box,
      url,
      mark: async (tx, name) => {
        await execute(tx, `insert into marks values ('${name}')`);
      },
      isKept: async (name) => (await box.query(url, 'select from marks where name = $1', [name])).length > 0,
    };
    // A participant would wait for ever on an adapter that breaks the contract.
    const kept = await hold(trial, contract<Tx>());

    const overrides = [{ database: adapter, deps: actsIn(trial) }] as StartArguments<Acts<Tx>, Tx>;
    const sagas = await box.start(worker, ...overrides);
    const rules = { ...behaviour<Tx>(), ...(adapter.watch && watching<Tx>()) };
    return [...kept, ...(await hold({ ...trial, worker, job, sagas }, rules).finally(() => sagas.stop()))];
  } finally {
    try {
      await subject?.close();
    } finally {
      await box.close();
    }
  }
}

function actsIn<Tx>({ mark, execute }: Trial<Tx>): Acts<Tx> {
  return {
    mark,
    async onCancel(tx, sagaId) {
      await execute(tx, "set local app.tenant = 'nested'");
      await execute(tx, "select set_config('timezone', 'UTC', true)");
      await mark(tx, `${sagaId} cancelled`);
    },
  };
}

async function hold<Subject>(subject: Subject, rules: Rules<Subject>): Promise<string[]> {
  const broken: Error[] = [];
  for (const [rule, check] of Object.entries(rules)) {
    await check(subject).catch((cause: unknown) =>
      broken.push(new Error(`It ${rule}: ${String(cause)}`, { cause })),
    );
  }
  if (broken.length === 0) return Object.keys(rules);
  const list = broken.map(({ message }) => `\n- ${message}`).join('');
  throw new AggregateError(broken, `These are not true of the adapter:${list}`);
}
