import { describe, expect, it } from 'vitest';
import { all, participant, type RunningParticipant } from '../../src/index.ts';
import {
  benchOf,
  Cancelled,
  counted,
  jobFlow,
  migrations,
  Refused,
  Started,
  Undone,
  Worked,
  write,
} from './fixture.ts';

describe.concurrent('a step that joins and then waits', () => {
  const Quoted = counted('job.quoted');
  const approver = participant('approver', { migrations });
  const approval = approver.step(jobFlow, 'approve', {
    on: all({ started: Started, quoted: Quoted }),
    succeeds: Worked,
    refuses: Refused,
    async run({ tx, sagaId, data, wait }) {
      await write(tx, sagaId, `asked ${data.started.n} ${data.quoted.n}`);
      return wait();
    },
    timeout: { after: '1h', run: ({ data, refuse }) => refuse(data.quoted, { reason: 'Nobody answered.' }) },
    abandon: ({ tx, sagaId, data }) => write(tx, sagaId, `withdrawn ${data.quoted.n}`),
    undo: { emits: Undone, run: ({ done }) => done },
  });
  let running: RunningParticipant;
  const t = benchOf([approver], async (box) => (running = await box.start(approver)));
  const ask = async (sagaId: string) => {
    await t.box.send(Quoted, sagaId, { n: 20 });
    await t.reaches(approver, sagaId, 'idle');
    await t.box.send(Started, sagaId, { n: 1 }, { ce_id: 'last-part' });
    await t.reaches(approver, sagaId, 'waiting');
  };
  const approve = (sagaId: string) =>
    running.transaction((tx) =>
      running.resolve(tx, approval, sagaId, ({ data, succeed }) =>
        succeed({ n: data.started.n + data.quoted.n }),
      ),
    );

  it('gets every part, and is resolved once', async () => {
    await ask('approved');
    expect((await Promise.all([approve('approved'), approve('approved')])).toSorted()).toEqual([
      'applied',
      'too-late',
    ]);
    expect(await t.box.waitFor(Worked, 'approved')).toMatchObject({
      data: { n: 21 },
      headers: { ce_causationid: 'last-part' },
    });
    expect(await t.marks(approver, 'approved')).toEqual(['asked 1 20']);
    expect(await t.tasks(approver, 'approved')).toEqual([]);
  });

  it('cannot be resolved before it has run', async () => {
    await expect(approve('unheard-of')).rejects.toMatchObject({ code: 'NOT_WAITING_YET' });
  });

  it('is abandoned by an undo, after which an answer is too late', async () => {
    await ask('cancelled');
    await t.box.send(Cancelled, 'cancelled', { n: 0 });
    await t.note('cancelled', 'abandoned');
    expect(await approve('cancelled')).toBe('too-late');
    expect(await t.marks(approver, 'cancelled')).toEqual(['asked 1 20', 'withdrawn 20']);
  });

  it('times out', async () => {
    await ask('ignored');
    const moved = await t.box.query(
      approver,
      `update quadrille.tasks set due_at = now() where saga_id = 'ignored' and due_at > now() + interval '59 minutes' returning kind`,
    );
    expect(moved).toEqual([{ kind: 'timeout' }]);
    expect(await t.box.waitFor(Refused, 'ignored')).toMatchObject({
      data: { n: 20 },
      headers: { ce_reason: 'Nobody answered.' },
    });
    expect(await approve('ignored')).toBe('too-late');
    expect(await t.marks(approver, 'ignored')).toEqual(['asked 1 20', 'withdrawn 20']);
  });
});
