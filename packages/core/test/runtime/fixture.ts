import { sandbox, type Sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll } from 'vitest';
import { COMMANDS_TOPIC, type Note } from '../../src/wire/journal.ts';

export * from './job-flow.ts';

export const silent = pino({ level: 'silent' });

/** What each saga's handlers do besides their usual work, so that one participant serves many tests. */
export class Script<Context = unknown> {
  readonly calls: string[] = [];
  readonly #scenes = new Map<string, (context: Context, call: number) => unknown>();

  on(sagaId: string, scene: (context: Context, call: number) => unknown) {
    this.#scenes.set(sagaId, scene);
  }

  count(sagaId: string) {
    return this.calls.filter((id) => id === sagaId).length;
  }

  async play(sagaId: string, context: Context) {
    this.calls.push(sagaId);
    return this.#scenes.get(sagaId)?.(context, this.count(sagaId));
  }
}

export function fail(message = 'broken'): never {
  throw new Error(message);
}

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

type Named = { name: string };

export class Bench {
  box!: Sandbox;

  async marks(participant: Named, sagaId: string) {
    const sql = 'select what from marks where saga_id = $1 order by id';
    return (await this.box.query<{ what: string }>(participant, sql, [sagaId])).map((row) => row.what);
  }

  async status(participant: Named, sagaId: string) {
    const sql = 'select status from quadrille.states where saga_id = $1 and participant = $2';
    return (await this.box.query<{ status: string }>(participant, sql, [sagaId, participant.name]))[0]
      ?.status;
  }

  reaches(participant: Named, sagaId: string, status: string) {
    return this.box.until(
      `${sagaId} to be ${status}`,
      async () => (await this.status(participant, sagaId)) === status,
    );
  }

  tasks(participant: Named, sagaId: string) {
    const sql = 'select * from quadrille.tasks where saga_id = $1 order by position';
    return this.box.query<{
      status: string;
      kind: string;
      attempts: number;
      deferrals: number;
      value: Buffer;
    }>(participant, sql, [sagaId]);
  }

  note<Type extends Note['type']>(sagaId: string, type: Type, skip = 0) {
    return this.box.until(`a ${type} note of ${sagaId}`, async () => {
      const notes = new Map((await this.box.notes(sagaId)).map((note) => [note.id, note]));
      return [...notes.values()].filter((note) => note.type === type)[skip] as Note & { type: Type };
    });
  }

  command(
    type: 'redrive' | 'discard',
    { participant, deadLetterId }: { participant: string; deadLetterId: string },
  ) {
    const value = Buffer.from(JSON.stringify({ type, participant, deadLetterId, requestedBy: 'test' }));
    return this.box.sendRaw(COMMANDS_TOPIC, { key: deadLetterId, value });
  }
}

/** One sandbox for the tests of this file or suite. */
export function benchOf(participants: Named[], setUp?: (box: Sandbox) => Promise<unknown>, partitions = 1) {
  const bench = new Bench();
  beforeAll(async () => {
    bench.box = await sandbox(participants, { partitions });
    await setUp?.(bench.box);
  });
  afterAll(() => bench.box?.close());
  return bench;
}
