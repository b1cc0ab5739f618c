import { fileURLToPath } from 'node:url';
import { sandbox } from '@quadrille/testing';
import { expect, onTestFinished, test } from 'vitest';
import { Started, Worked } from '../../../core/test/runtime/job-flow.ts';
import { desk, Recalled, Reordered, Signed } from '../../../testing/test/till/signing.ts';
import { Closed, Voided } from '../../../testing/test/till/till.ts';
import { folderWith, quadrille } from '../quadrille.ts';
import { approval, patient } from './patient.ts';

const MODULE = fileURLToPath(new URL('../../../testing/test/till/signing.ts', import.meta.url));

test('replay --into runs handlers that begin, cancel and resolve sagas', async () => {
  const box = await sandbox([desk], { partitions: 1 });
  onTestFinished(() => box.close());
  await box.start(desk);
  for (const [id, signal, ending] of [
    ['kept', Signed, Closed],
    ['dropped', Recalled, Voided],
  ] as const) {
    const sagaId = `${id}-again`;
    await box.send(Reordered, id, {});
    await box.until('its wait', async () => (await box.notes(sagaId)).some(({ type }) => type === 'waiting'));
    await box.send(signal, sagaId, {});
    await box.waitFor(ending, sagaId);
  }
  await box.until('the undo', async () => (await box.notes()).some(({ type }) => type === 'abandoned'));

  // The handlers do it all, so neither the setup module nor a recorded verdict has to stand in.
  const setup = folderWith({ 'setup.mjs': `export function begin() { throw new Error('begun twice'); }` });
  const flags = ['--module', MODULE, '--setup', `${setup}/setup.mjs`, '--scratch', box.databaseUrl(desk)];
  const { code, stdout, stderr } = await quadrille(['replay', '--into', 'desk', ...flags], {
    env: box.env(desk),
  });
  expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
  expect(stderr).toContain('Replayed 4 sagas into desk: 0 differ.');
  expect(stderr).not.toContain('stood in');
});

test('replay --into gives the reminders that were given, and takes an early answer from its event', async () => {
  const box = await sandbox([patient], { partitions: 1 });
  onTestFinished(() => box.close());
  const running = await box.start(patient);
  const noted = (sagaId: string, wanted: string) =>
    box.until(wanted, async () => (await box.notes(sagaId)).some(({ type }) => type === wanted));
  const remind = (sagaId: string, nth: number) =>
    box.query(
      patient,
      `update quadrille.tasks set due_at = now(), reminder = json_build_object('nth', $2::int, 'waitingSince', reminder->'waitingSince')
       where kind = 'remind' and saga_id = $1`,
      [sagaId, nth],
    );
  await running.transaction((tx) =>
    running.answer(tx, approval, 'early', ({ succeed }) => succeed({ n: 5 }, { keep: '' })),
  );
  const waiting = ['slow', 'mended', 'broken', 'chased'];
  for (const sagaId of ['early', ...waiting]) await box.send(Started, sagaId, { n: 1 });
  await Promise.all([box.waitFor(Worked, 'early'), ...waiting.map((sagaId) => noted(sagaId, 'waiting'))]);
  for (const sagaId of waiting) await remind(sagaId, 1);
  await Promise.all([noted('slow', 'reminded'), noted('broken', 'retry'), noted('mended', 'retry')]);
  await remind('mended', 3);
  await Promise.all([
    noted('mended', 'recovered'),
    noted('chased', 'reminded'),
    box.waitFor(Worked, 'chased'),
  ]);

  const scratch = box.databaseUrl(patient);
  const flags = ['--module', fileURLToPath(new URL('patient.ts', import.meta.url)), '--scratch', scratch];
  const { code, stdout, stderr } = await quadrille(['replay', '--into', 'patient', ...flags], {
    env: box.env(patient),
  });
  expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
  expect(stderr).toContain('Replayed 5 sagas into patient: 0 differ.');
});
