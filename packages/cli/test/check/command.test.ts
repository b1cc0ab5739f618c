import { expect, test } from 'vitest';
import { folderWith, quadrille } from '../quadrille.ts';
import { BROKEN_FLOWS } from './broken-flows.ts';
import { declare, type Sketch } from './sketch.ts';

const fileOf = (sketch: Sketch) => ({ participants: declare(sketch) });
const SOUND: Sketch = {
  steps: { seat: { on: 'started', refuses: true } },
  complete: 'seat.done',
  cancel: ['seat.failed'],
};

test('the shop passes, with no warning', async () => {
  const { code, stdout } = await quadrille(['check', '--json', '--strict']);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    findings: [],
    flows: [{ name: 'order', steps: 3, proved: true }],
  });
  expect(code).toBe(0);
});

test('a broken flow is told in plain words, and exits with 1', async () => {
  const cwd = folderWith({ 'trip.json': fileOf(BROKEN_FLOWS['undone by a success']) });
  expect(await quadrille(['check', 'trip.json'], { cwd })).toEqual({
    code: 1,
    stderr: '',
    stdout: `error: A saga can complete with seat/work undone. [completed-but-undone]
  The shortest sequence, once a saga of "trip" has begun under version 1:
    1. seat/work gets started and succeeds → seat.done
    2. pay/work gets seat.done and succeeds → pay.done
    3. desk/trip gets pay.done and completes the saga → completed
    4. seat/work gets pay.done and is undone → seat.undone
  This breaks the promise that a saga ends once: completed with nothing undone, or cancelled with every step that ran undone.
  Remedy: Undo it only on events that rule completion out. Take pay.done out of its undo.on, or make completion wait for the success of the step that emits it.

Flow "trip" (2 steps, version 1): not proved.

Failed: 1 error, 0 warnings.
`,
  });
});

test('saved declarations serve as the earlier version', async () => {
  const cwd = folderWith({ 'old.json': fileOf(SOUND) });
  const saved = await quadrille(['check', 'old.json', '--declarations'], { cwd });
  const next = fileOf({ ...SOUND, steps: { ...SOUND.steps, log: { on: 'started' } } });
  const { code, stdout } = await quadrille(['check', 'next.json', '--against', 'saved.json', '--json'], {
    cwd: folderWith({ 'saved.json': saved.stdout, 'next.json': next }),
  });
  expect(JSON.parse(stdout).findings).toMatchObject([{ rule: 'handler-added', subject: 'log/work' }]);
  expect(code).toBe(1);
});

test('a participant in another language joins through the project file, saved with a BOM and CRLF', async () => {
  const [desk, { name, handlers }] = declare(SOUND) as [object, { name: string; handlers: object }];
  const cwd = folderWith({
    'quadrille.config.json': { declarations: ['desk.json', 'seat.json'] },
    'desk.json': { participants: [desk] },
    'seat.json': `\uFEFF${JSON.stringify({ participants: [{ name, handlers }] }, null, 2).replaceAll('\n', '\r\n')}`,
  });
  expect(await quadrille(['check'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Passed'),
  });
});

test.each([
  ['the lottery "draw"', { moreHandlers: [{ kind: 'lottery', name: 'draw' }] }],
  ['format 2, the field region', { format: 2, region: 'eu' }],
])('nothing is proved of a file with %s', async (unread, newer) => {
  const [desk, seat] = declare(SOUND);
  const cwd = folderWith({ 'new.json': { participants: [desk, { ...seat, ...newer }] } });
  const { code, stdout } = await quadrille(['check', 'new.json'], { cwd });
  expect(stdout).toContain(`too old to read all that "seat" declares. It left out ${unread}.`);
  expect(stdout).toContain('Flow "trip" (1 step, version 1): not proved.');
  expect(code).toBe(1);
});

test('an unknown key is an error with two possible causes, and the rest is still drawn', async () => {
  const [desk, seat] = declare(SOUND);
  const cwd = folderWith({ 'new.json': { participants: [desk, { ...seat, region: 'eu' }] } });
  expect(await quadrille(['check', 'new.json', '--mermaid'], { cwd })).toEqual({
    code: 2,
    stdout: expect.stringContaining('seat.done'),
    stderr: expect.stringMatching(/region[^]*misspelling.*newer release/),
  });
});

test("a name's control characters reach the terminal escaped", async () => {
  const [, seat] = declare({ steps: { seat: { on: 'nothing' } }, complete: 'seat.done' });
  const cwd = folderWith({ 'a.json': { participants: [{ ...seat, name: '\u001b[2J\nPassed' }] } });
  expect((await quadrille(['check', 'a.json'], { cwd })).stdout).toContain(
    'error: \\u001b[2J\\nPassed/work waits',
  );
});

test.each([
  [['check'], 'Name the modules that export participants'],
  [['check', 'misspelt.json'], 'Unknown key\n  → at participants[1].handlers[0].refuse'],
  [['check', 'mistyped.json'], 'participants[0].handlers[0].deadlineMs'],
  [['check', 'sound.json', 'other.json'], 'declared differently in sound.json and other.json'],
  [['check', 'sound.json', '--max-states', 'many'], 'Use a whole number from 1'],
  [['check', 'sound.json', '--mermaid', '--json'], 'cannot be used with'],
  [['check', '--live'], 'Set KAFKA_BROKERS'],
])('%j is bad usage', async (args, message) => {
  const sound = JSON.stringify(fileOf(SOUND));
  const cwd = folderWith({
    'sound.json': sound,
    'misspelt.json': sound.replace('"refuses"', '"refuse"'),
    'mistyped.json': sound.replace('60000', '"60s"'),
    'other.json': fileOf({ ...SOUND, version: 2 }),
  });
  expect(await quadrille(args, { cwd })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
