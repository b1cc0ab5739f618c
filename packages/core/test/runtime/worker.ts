import { participant, type Transaction } from '../../src/index.ts';
import { Aborted, jobFlow, migrations, Refused, Script, Started, Undone, Worked, write } from './fixture.ts';

/** One step that marks what it does. It refuses a negative number, after writing. */
export function workerOf(
  options: {
    concurrency?: number;
    retry?: `${number}ms`[];
    from?: 'now';
    since?: number;
    retired?: boolean;
  } = {},
  name = 'worker',
) {
  const worker = participant(name, { migrations });
  const runs = new Script<Transaction>();
  const undos = new Script<Transaction>();
  worker.step(jobFlow, 'work', {
    ...options,
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    async run({ tx, sagaId, data, succeed, refuse }) {
      await write(tx, sagaId, `run ${data.n}`);
      await runs.play(sagaId, tx);
      return data.n < 0
        ? refuse(data, { reason: 'Too small.' })
        : succeed(data, { keep: { twice: data.n * 2 } });
    },
    undo: {
      on: [Aborted],
      emits: Undone,
      async run({ tx, sagaId, done, kept }) {
        await write(tx, sagaId, `undo ${done.n} ${kept.twice}`);
        await undos.play(sagaId, tx);
        return done;
      },
    },
    confirm: ({ tx, sagaId, done }) => write(tx, sagaId, `confirm ${done.n}`),
  });
  return { worker, runs, undos };
}
