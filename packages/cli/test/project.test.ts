import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { clusterOf, databasesOf } from '../src/project/connections.ts';
import { loadProject } from '../src/project/project.ts';
import { formatTable } from '../src/terminal/table.ts';
import { BIN, folderWith, quadrille } from './quadrille.ts';

const projectWith = (config: string | object) =>
  loadProject(join(folderWith({ 'q.json': config }), 'q.json'));

describe('the project file', () => {
  test('is found from a folder below, and its modules may be TypeScript or JavaScript', async () => {
    const folder = folderWith({
      'quadrille.config.json': { participants: ['src/a.mts', 'src/b.mjs', 'src/c.ts'] },
      'src/a.mts': `import { participant } from '@quadrille/core'; enum Name { A = 'a' } export const a = participant(Name.A);`,
      'src/b.mjs': `import { participant } from '@quadrille/core'; export default participant('b');`,
      'src/c.ts': `import { participant } from '@quadrille/core'; export const c: object = participant('c');`,
    });
    const { stdout, stderr } = await quadrille(['check', '--declarations'], { cwd: join(folder, 'src') });
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).participants).toMatchObject([{ name: 'a' }, { name: 'b' }, { name: 'c' }]);
  });

  test.each([
    [{ participant: [] }, 2, 'Unrecognized key: "participant"'],
    ['{ "participants": ', 2, 'as JSON'],
    [{ participants: ['missing.ts'] }, 2, 'There is no module'],
    [{ participants: ['empty.mjs'] }, 2, 'exports no participant'],
    [{ participants: ['throws.mjs'] }, 1, 'throws.mjs: no such luck'],
  ])('%j gets a clear error', async (config, code, message) => {
    const cwd = folderWith({
      'q.json': config,
      'empty.mjs': '',
      'throws.mjs': 'throw new Error("no such luck")',
    });
    const result = await quadrille(['check', '--config', 'q.json'], { cwd });
    expect(result).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('connections', () => {
  const config = {
    kafka: { brokers: ['127.0.0.1:1'] },
    registry: { url: ' http://127.0.0.1:2/ ' },
    topicPrefix: 'dev.',
    databases: { 'gift-cards': 'postgres:///cards', mail: 'postgres:///mail' },
  };

  test('come from the environment first', () => {
    const cluster = clusterOf(projectWith(config), {
      KAFKA_BROKERS: '127.0.0.1:3, 127.0.0.1:4',
      KAFKA_TLS: 'true',
      TOPIC_PREFIX: '',
    });
    expect(cluster).toMatchObject({
      kafka: { brokers: ['127.0.0.1:3', '127.0.0.1:4'], tls: true },
      registry: { url: 'http://127.0.0.1:2' },
      prefix: 'dev.',
    });
  });

  test('never give two participants one database', () => {
    const databases = (env: Record<string, string>) => [
      ...databasesOf(projectWith(config), ['gift-cards', 'mail'], env).values(),
    ];
    expect(databases({ DATABASE_URL_GIFT_CARDS: 'a' })).toEqual(['a', 'postgres:///mail']);
    expect(databases({ DATABASE_URL_GIFT_CARDS: 'a', DATABASE_URL: 'b' })).toEqual(['a', 'b']);
    expect(() => databases({ DATABASE_URL: 'b' })).toThrow('set DATABASE_URL_GIFT_CARDS, DATABASE_URL_MAIL');
  });
});

describe('output', () => {
  test('a cell stays on its line', () => {
    expect(
      formatTable(
        ['ID', 'WHY'],
        [
          ['a\nb', '\u001b[0m\u202e'],
          [1, null],
        ],
      ),
    ).toBe('ID    WHY\na\\nb  \\u001b[0m\\u202e\n1     -');
  });

  test('a reader that leaves early is no failure', async () => {
    const child = spawn(process.execPath, [BIN, '--help']);
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ stderr, code }).toEqual({ stderr: '', code: 0 });
  });
});
