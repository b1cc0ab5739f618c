import { describe, expect, it, onTestFinished } from 'vitest';
import { participant, Unavailable } from '../../src/index.ts';
import { COMMANDS_TOPIC } from '../../src/wire/journal.ts';
import { benchOf, fail, gate, jobFlow, Script, Started, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

const ids = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => `${prefix}-${n}`);

function callerOf() {
  const caller = participant('caller');
  const calls = new Script();
  caller.step(jobFlow, 'call', {
    on: Started,
    succeeds: Worked,
    concurrency: 4,
    effect: {
      timeout: '1m',
      call: async ({ sagaId, data, succeed }) => (await calls.play(sagaId, 0), succeed(data)),
    },
  });
  return { caller, calls };
}

/** A saga's first try meets `failure`, and its second hangs until the test ends. */
function failThenHang<Context>(script: Script<Context>, sagaIds: string[], failure: () => unknown) {
  const hang = gate();
  const hanging: string[] = [];
  onTestFinished(hang.open);
  for (const id of sagaIds)
    script.on(id, (_, call) => (call === 1 ? failure() : (hanging.push(id), hang.opened)));
  return hanging;
}

describe('calls that are unavailable for some sagas', () => {
  const { caller, calls } = callerOf();
  const t = benchOf([caller], (box) => box.start(caller));

  it('are retried one at a time, and no first call waits for them', async () => {
    const bad = ids('bad', 6);
    const hanging = failThenHang(calls, bad, () => Promise.reject(new Unavailable('one bank is down')));
    await Promise.all(bad.map((id) => t.box.send(Started, id, { n: 1 })));
    await t.box.until('a retry', () => hanging.length > 0 && bad.every((id) => calls.count(id)));
    let retriesOut = 0;
    calls.on('good', () => (retriesOut = hanging.length));
    await t.box.send(Started, 'good', { n: 1 });
    await t.reaches(caller, 'good', 'done');
    expect(retriesOut).toBe(1);
  });
});

describe('retries that hang', () => {
  const { worker, runs } = workerOf({ concurrency: 4, retry: ['10ms'] });
  const t = benchOf([worker], (box) => box.start(worker));

  it("leave a quarter of the handler's slots to first tries", async () => {
    const bad = ids('bad', 6);
    const hanging = failThenHang(runs, bad, fail);
    await Promise.all(bad.map((id) => t.box.send(Started, id, { n: 1 })));
    const claimed = () => t.box.query(worker, 'select from quadrille.tasks where claim > 0');
    await t.box.until(
      'every retry to be claimed',
      async () => hanging.length >= 3 && (await claimed()).length === bad.length,
    );
    await t.box.send(Started, 'good', { n: 1 });
    await t.reaches(worker, 'good', 'done');
    expect(hanging).toHaveLength(3);
  });
});

describe('a redrive of many dead letters', () => {
  const { caller, calls } = callerOf();
  const t = benchOf([caller], (box) => box.start(caller, { groupCommit: true }));
  const tasks = <Row>(columns: string, where: string) =>
    t.box.query<Row>(caller, `select ${columns} from quadrille.tasks where ${where}`);

  it('is applied in a few transactions, and neither a first call nor a retry waits for it', async () => {
    const dead = ids('dead', 60);
    const hanging = failThenHang(calls, dead, fail);
    await Promise.all(dead.map((id) => t.box.send(Started, id, { n: 1 })));
    await t.box.until(
      'dead letters',
      async () => (await tasks('', `status = 'dead'`)).length === dead.length,
    );
    const commands = (await tasks<{ id: string }>('dead_letter_id as id', 'true')).map(({ id }) => {
      const command = { type: 'redrive', participant: 'caller', deadLetterId: id, requestedBy: 'test' };
      return { key: id, value: Buffer.from(JSON.stringify(command)) };
    });
    await t.box.sendRaw(COMMANDS_TOPIC, ...commands, ...commands);
    await t.box.until(
      'the redrive',
      async () => hanging.length >= 3 && !(await tasks('', `status = 'dead'`))[0],
    );
    expect((await tasks('distinct xmin::text', 'attempts = 0')).length).toBeLessThan(5);

    calls.on('live', (_, call) => call === 1 && Promise.reject(new Unavailable('for a moment')));
    await t.box.send(Started, 'live', { n: 1 });
    await t.box.until(
      'its retry to be claimed',
      async () => (await tasks('', `saga_id = 'live' and claim = 2`))[0],
    );
    expect(hanging).toHaveLength(3);
  });
});
