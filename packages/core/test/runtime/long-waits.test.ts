import { describe, expect, it, vi } from 'vitest';
import { participant, type RunningParticipant } from '../../src/index.ts';
import {
  type Bench,
  benchOf,
  Cancelled,
  Completed,
  fail,
  jobFlow,
  migrations,
  Refused,
  Started,
  Worked,
  write,
} from './fixture.ts';
import { Nudged, patientOf, vetting } from './patient.ts';

const { patient, approval, vet, scenes } = patientOf();

const becomes = (read: () => Promise<unknown>, expected: unknown) =>
  vi.waitFor(async () => expect(await read()).toEqual(expected), 20_000);

function helpersOf(t: Bench, running: () => RunningParticipant) {
  return {
    answer: (sagaId: string, n = 5, how: 'succeed' | 'refuse' = 'succeed') =>
      running().transaction((tx) =>
        running().answer(tx, approval, sagaId, ({ succeed, refuse }) =>
          how === 'succeed' ? succeed({ n }, { keep: 'early' }) : refuse({ n }, { reason: 'No.' }),
        ),
      ),
    waits: async (sagaId: string, headers?: Record<string, string>) => {
      await t.box.send(Started, sagaId, { n: 1 }, headers);
      await t.reaches(patient, sagaId, 'waiting');
    },
    /** Moves a saga's tasks into the past. */
    pass: (sagaId: string, hours: number) =>
      t.box.query(
        patient,
        `update quadrille.tasks set due_at = due_at - $2::float8 * interval '1 h', reminder = case when kind = 'remind' then
           json_build_object('nth', reminder->'nth', 'waitingSince', (reminder->>'waitingSince')::float8 - $2::float8 * 3600000) end
         where saga_id = $1`,
        [sagaId, hours],
      ),
    expectMarks: (sagaId: string, lines: string[]) => becomes(() => t.marks(patient, sagaId), lines),
    expectTasks: (sagaId: string, kinds: string[]) =>
      becomes(async () => (await t.tasks(patient, sagaId)).map(({ kind }) => kind), kinds),
  };
}

describe.concurrent('a wait', () => {
  let running: RunningParticipant;
  const t = benchOf([patient], async (box) => (running = await box.start(patient, { groupCommit: true })));
  const { answer, waits, pass, expectMarks, expectTasks } = helpersOf(t, () => running);
  const ask = (sagaId: string, name: string) => t.box.send(vetting.asks, sagaId, { n: 1 }, { ce_ask: name });

  it('gives each reminder once, only the last of those that are overdue, and still times out', async () => {
    await waits('ignored');
    await pass('ignored', 12);
    await expectMarks('ignored', ['reminder 1 of 1']);
    await pass('ignored', 24);
    await expectMarks('ignored', ['reminder 1 of 1', 'reminder 3 of 1']);
    await expectTasks('ignored', ['timeout']);
    await pass('ignored', 12);
    await t.box.waitFor(Refused, 'ignored');
    await t.note('ignored', 'reminded', 1);
    await becomes(async () => (await t.box.eventsOf(Nudged, 'ignored')).map(({ data }) => data.n), [1, 3]);
  });

  it('gives no reminder once its timeout is due', async () => {
    await waits('overslept');
    await pass('overslept', 48);
    await expectTasks('overslept', []);
    await expectMarks('overslept', ['abandon']);
  });

  it('retries a reminder past its schedule, keeps nothing of it, and drops it when the wait ends', async () => {
    scenes.on('failing remind', () => fail());
    await waits('failing');
    await pass('failing', 12);
    expect(await t.note('failing', 'retry', 2)).toMatchObject({ work: 'remind', stuck: true });
    expect(await answer('failing')).toBe('applied');
    await expectTasks('failing', []);
    await expectMarks('failing', ['record 1 5 early']);
    await t.note('failing', 'overtaken');
    expect(await t.box.eventsOf(Nudged, 'failing')).toEqual([]);
  });

  it('can be resolved by its own reminder', async () => {
    scenes.on('chased remind', ({ resolve }) =>
      resolve(approval, 'chased', ({ succeed }) => succeed({ n: 2 }, { keep: 'chased' })),
    );
    await waits('chased');
    await pass('chased', 12);
    await t.box.waitFor(Worked, 'chased');
    await pass('chased', 12);
    await expectTasks('chased', []);
    await expectMarks('chased', ['reminder 1 of 1', 'record 1 2 chased']);
  });

  it('takes the first answer that came early, while resolve still throws', async () => {
    expect((await Promise.all([answer('early'), answer('early')])).toSorted()).toEqual(['kept', 'too-late']);
    await expect(
      running.transaction((tx) => running.resolve(tx, approval, 'early', ({ refuse }) => refuse({ n: 0 }))),
    ).rejects.toMatchObject({ code: 'NOT_WAITING_YET' });
    await t.box.send(Started, 'early', { n: 1 }, { ce_id: 'the-trigger' });
    expect(await t.box.waitFor(Worked, 'early')).toMatchObject({
      data: { n: 5 },
      headers: { ce_causationid: 'the-trigger' },
    });
    await expectTasks('early', []);
    await expectMarks('early', ['record 1 5 early']);
    expect(await answer('early')).toBe('too-late');
  });

  it('takes an early refusal, and abandons', async () => {
    await answer('declined', 3, 'refuse');
    await t.box.send(Started, 'declined', { n: 1 });
    expect(await t.box.waitFor(Refused, 'declined')).toMatchObject({
      data: { n: 3 },
      headers: { ce_reason: 'No.' },
    });
    await expectMarks('declined', ['abandon']);
  });

  it('takes each answer once, however it races its trigger', async () => {
    const sagaIds = Array.from({ length: 20 }, (_, index) => `race-${index}`);
    await Promise.all(
      sagaIds.map(async (sagaId, index) => {
        const sent = t.box.send(Started, sagaId, { n: 1 });
        if (index % 2) await sent;
        expect(['kept', 'applied']).toContain(await answer(sagaId));
        await sent;
      }),
    );
    for (const sagaId of sagaIds) await expectMarks(sagaId, ['record 1 5 early']);
  });

  it('keeps no answer whose transaction rolls back, or whose data does not fit', async () => {
    const rolledBack = running.transaction(async (tx) => {
      await running.answer(tx, approval, 'unkept', ({ refuse }) => refuse({ n: 1 }));
      fail('rolled back');
    });
    await expect(rolledBack).rejects.toThrow('rolled back');
    await expect(answer('unkept', 0.5)).rejects.toMatchObject({ code: 'INVALID_EVENT' });
    await expect(
      running.transaction((tx) => running.answer(tx, approval, 'unkept', () => undefined as never)),
    ).rejects.toThrow('no verdict');
    await expectTasks('unkept', []);
  });

  it.for([
    ['is undone first', 'too-late', (sagaId: string) => t.box.send(Cancelled, sagaId, { n: 0 })],
    ['does not wait', 'too-late', (sagaId: string) => t.box.send(Started, sagaId, { n: 0 })],
    ['never runs', 'expired', (sagaId: string) => pass(sagaId, 72)],
  ] as const)('reports an answer as unused when its step %s', async ([sagaId, cause, happen]) => {
    await answer(sagaId);
    await t.note(sagaId, 'answer-kept');
    await happen(sagaId);
    await t.note(sagaId, 'answer-unused');
    await expectMarks(sagaId, [`${cause}: succeeded 5`]);
    await expectTasks(sagaId, []);
  });

  it('does not time out over an answer that it has yet to record', async () => {
    let isMended = false;
    scenes.on('slow record', () => isMended || fail());
    await answer('slow');
    await waits('slow');
    await t.note('slow', 'retry');
    await t.box.query(
      patient,
      `update quadrille.tasks set due_at = now() where saga_id = 'slow' and kind = 'timeout'`,
    );
    await t.box.until('the timeout to give way', async () =>
      (await t.tasks(patient, 'slow')).every(({ kind }) => kind !== 'timeout'),
    );
    isMended = true;
    await t.box.waitFor(Worked, 'slow');
    await expectMarks('slow', ['record 1 5 early']);
  });

  it('keeps an answer and a reminder for each ask', async () => {
    const vets = (name?: string) =>
      running.transaction((tx) =>
        running.answer(tx, vet, { sagaId: 'asked', ask: name }, ({ succeed }) => succeed({ n: 9 })),
      );
    await expect(vets()).rejects.toThrow('must name its ask');
    expect([await vets('vet/1'), await vets('vet/2')]).toEqual(['kept', 'kept']);
    await Promise.all([ask('asked', 'vet/0'), ask('asked', 'vet/1')]);
    expect(await t.box.waitFor(vetting.succeeds, 'asked')).toMatchObject({
      data: { n: 9 },
      headers: { ce_ask: 'vet/1' },
    });
    await t.reaches(patient, 'asked#vet/0', 'waiting');
    await pass('asked#vet/0', 12);
    await expectMarks('asked', ['reminder of vet/0']);
    await pass('asked#vet/2', 72);
    await expectMarks('asked', ['reminder of vet/0', 'expired: vet/2']);
  });
});

describe.concurrent('a step that takes no part in a saga', () => {
  const desk = participant('desk', { migrations });
  const stepOf = (name: string, options: object) =>
    desk.step(jobFlow, name, {
      on: Started,
      succeeds: Worked,
      run: ({ wait }) => wait(),
      early: { keepFor: '3d', unused: ({ tx, sagaId, cause }) => write(tx, sagaId, `${name} ${cause}`) },
      ...options,
    });
  const steps = {
    old: stepOf('old', { until: 2 }),
    next: stepOf('next', { since: 2 }),
    late: stepOf('late', { from: 'now' }),
    retired: stepOf('retired', { retired: true }),
  };
  let running: RunningParticipant;
  const t = benchOf([desk], async (box) => (running = await box.start(desk)));
  const give = (call: 'answer' | 'resolve', name: keyof typeof steps, sagaId: string) =>
    running.transaction((tx) => running[call](tx, steps[name], sagaId, ({ succeed }) => succeed({ n: 5 })));
  const headersOf = (version: number) => ({
    ce_flowversion: String(version),
    ce_sagastart: new Date(Date.now() - 3_600_000).toISOString(),
  });

  it.for([
    ['old', 2, 'next'],
    ['next', 1, 'old'],
    ['late', 1, 'old'],
    ['retired', 1, 'old'],
  ] as const)('is too late to answer or resolve: %s', async ([name, version, other]) => {
    await t.box.send(Started, name, { n: 1 }, headersOf(version));
    await t.reaches(desk, name, 'waiting');
    expect([await give('answer', name, name), await give('resolve', name, name)]).toEqual([
      'too-late',
      'too-late',
    ]);
    expect(await give('answer', other, name)).toBe('applied');
  });

  it.for([
    ['old', 'trigger', 2, Started],
    ['old', 'cancellation', 2, Cancelled],
    ['next', 'completion', 1, Completed],
    ['late', 'trigger', 1, Started],
  ] as const)('gives a kept answer to unused: %s, at its %s', async ([name, what, version, event]) => {
    const sagaId = `${name}-${what}`;
    expect(await give('answer', name, sagaId)).toBe('kept');
    await t.box.send(event, sagaId, { n: 1 }, headersOf(version));
    await becomes(() => t.marks(desk, sagaId), [`${name} too-late`]);
  });
});

describe('beside an older release, a wait', () => {
  let running: RunningParticipant;
  const t = benchOf([patient], async (box) => (running = await box.start(patient)));
  const { answer, waits, pass, expectMarks, expectTasks } = helpersOf(t, () => running);
  /** What release 0.1 does to the tables, in its own words. */
  const released = {
    claims: () =>
      t.box.query(patient, `select kind from quadrille.tasks where status = 'pending' and due_at <= now()`),
    redrives: (sagaId: string) =>
      t.box.query(patient, `update quadrille.tasks set status = 'pending' where saga_id = $1`, [sagaId]),
    saves: (sagaId: string, status: string, like: string) =>
      t.box.query(
        patient,
        `insert into quadrille.states (saga_id, participant, handler, status, flow_version, saga_start, detail)
         select $1, participant, handler, $2, flow_version, saga_start, case when $2 = 'waiting' then detail end from quadrille.states where saga_id = $3
         on conflict (saga_id, participant, handler) do update set status = excluded.status, detail = excluded.detail`,
        [sagaId, status, like],
      ),
  };

  it('loses no reminder and no answer, and leaves nothing behind', async () => {
    const longAgo = { ce_sagastart: new Date(Date.now() - 3 * 3_600_000).toISOString() };
    await Promise.all([
      waits('reminded'),
      waits('ended', longAgo),
      ...['run', 'blocked', 'rolled-back'].map((id) => answer(id)),
    ]);
    await running.stop();

    await pass('reminded', 12);
    await released.saves('run', 'waiting', 'reminded');
    await released.saves('blocked', 'blocked', 'reminded');
    await released.saves('ended', 'blocked', 'ended');
    await t.box.query(patient, `delete from quadrille.tasks where saga_id = 'ended' and kind = 'timeout'`);
    await t.box.query(patient, `update quadrille.tasks set created_at = now() - interval '3 h'`);
    await released.redrives('reminded');
    expect(await released.claims()).toEqual([]);

    // The same program on this core, from before it had reminders and early answers.
    const old = patientOf({ isOld: true });
    running = await t.box.start(old.patient);
    await expect(answer('new')).rejects.toThrow('keeps no early answers');
    await waits('rolled-back');
    expect((await t.note('rolled-back', 'retry')).cause.message).toContain('no "early" in this release');
    await running.stop();

    running = await t.box.start(patient, { pruneAfter: '2h' });
    await expectMarks('reminded', ['reminder 1 of 1']);
    await expectMarks('run', ['record 1 5 early']);
    await expectMarks('rolled-back', ['record 1 5 early']);
    await expectMarks('blocked', ['too-late: succeeded 5']);
    await expectTasks('ended', []);
    expect(await t.status(patient, 'ended')).toBeUndefined();
  });
});

it.each([
  [{ remind: { after: [], run() {} } }, 'no time'],
  [{ remind: { after: ['2h', '1h'], run() {} } }, 'out of order'],
  [{ remind: { after: 'soon', run() {} } }, 'A reminder of step "approve" is "soon"'],
  [{ remind: { after: '1h' } }, 'no "run"'],
  [{ remind: { after: '1h', run() {} }, timeout: { after: '1h' } }, 'its timeout would come before'],
  [{ early: { keepFor: '1h' } }, 'no "unused"'],
  [{ early: { unused() {} } }, '"early.keepFor"'],
])('refuses to declare %j', (options, message) => {
  const declare = () =>
    participant('patient').step(jobFlow, 'approve', {
      on: Started,
      succeeds: Worked,
      run: ({ wait }) => wait(),
      ...(options as object),
    });
  expect(declare).toThrow(message);
});
