import { fileURLToPath } from 'node:url';
import { sandbox } from '@quadrille/testing';
import { expect, onTestFinished, test } from 'vitest';
import { desk, Recalled, Reordered, Signed } from '../../../testing/test/till/signing.ts';
import { Closed, Voided } from '../../../testing/test/till/till.ts';
import { folderWith, quadrille } from '../quadrille.ts';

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
