import { describe, expect, it, onTestFinished } from 'vitest';
import { Postgres } from '../../src/database/postgres.ts';
import type { Job } from '../../src/engine/job.ts';
import { participant } from '../../src/index.ts';
import type { Entry } from '../../src/runtime/backlog.ts';
import { CrashGuard } from '../../src/runtime/crash-guard.ts';
import { systemTimers } from '../../src/timing.ts';
import { benchOf } from './fixture.ts';

describe('an outside call that kills the process', () => {
  const caller = participant('caller');
  const t = benchOf([caller]);

  /** Each try is made by a new process, which has no reason to think that the last one crashed. */
  function triesOf(sagaId: string) {
    const database = new Postgres({ url: t.box.databaseUrl(caller) });
    onTestFinished(() => database.close());
    let claim = 0;
    return async (purpose: 'call' | 'lookup' | 'reverse', end: 'dies' | 'returns' | 'waits' = 'dies') => {
      const guard = new CrashGuard(database, 'caller', `run-${++claim}`, systemTimers);
      const task = { claim, callExpiresAt: purpose === 'lookup' ? 1 : null };
      const job = { sagaId, handler: 'call', kind: purpose === 'lookup' ? 'call' : purpose, task } as Job;
      const entry: Entry = { job, mode: 'outside', strikes: 0, onDone() {} };
      if (!guard.watches([entry])) return 'unwatched';
      const { suspects } = await guard.mark([entry]);
      if (suspects.length > 0 && end !== 'waits') await guard.mark(suspects);
      if (end === 'returns') await guard.unmark([entry]);
      return job.failure?.cause.kind ?? entry.mode;
    };
  }
  const FOUR_CRASHES = ['unwatched', 'outside', 'outside', 'isolated', 'crash-loop'];

  it.each(['lookup', 'reverse'] as const)('is parked after four crashes of its %s', async (purpose) => {
    const attempt = triesOf(purpose);
    for (const expected of FOUR_CRASHES) expect(await attempt(purpose)).toBe(expected);
  });

  it('is parked after four crashes, though its lookup works in between', async () => {
    const attempt = triesOf('call');
    for (const expected of FOUR_CRASHES) {
      expect(await attempt('call')).toBe(expected);
      expect(await attempt('lookup', 'returns')).toBe('outside');
    }
  });

  it('gets no blame put on a call that was beside it, or that waited for its turn alone', async () => {
    const attempt = triesOf('innocent');
    for (let crashes = 0; crashes < 6; crashes++) await attempt('lookup', 'waits');
    expect(await attempt('lookup', 'returns')).toBe('isolated');
    expect(await attempt('lookup')).toBe('outside');
  });
});
