import { Registry } from 'prom-client';
import { describe, expect, it } from 'vitest';
import { participant } from '../../src/index.ts';
import { benchOf, fail, jobFlow, Refused, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

describe('metrics', () => {
  const { worker, runs } = workerOf({ retry: ['10ms'] });
  const boss = participant('boss');
  const job = boss.origin(jobFlow, {
    complete: { on: Worked, run: () => ({ n: 0 }) },
    cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
  });
  const t = benchOf([boss, worker]);

  it('count outcomes, retries and dead letters, with no saga id in a label', async () => {
    const metrics = new Registry();
    const [running] = await Promise.all([t.box.start(boss, { metrics }), t.box.start(worker, { metrics })]);
    runs.on('saga-3', () => fail());
    const sagas = [1, -1, 3].map((n) => ({ sagaId: `saga-${Math.abs(n) === 3 ? 3 : n}`, data: { n } }));
    await running.transaction((tx) => running.beginMany(tx, job, sagas));
    const expected = [
      'quadrille_sagas_total{participant="boss",flow="job",outcome="begun"} 3',
      'quadrille_sagas_total{participant="boss",flow="job",outcome="completed"} 1',
      'quadrille_sagas_total{participant="boss",flow="job",outcome="cancelled"} 1',
      'quadrille_saga_duration_seconds_count{participant="boss",flow="job",outcome="completed"} 1',
      'quadrille_handled_total{participant="worker",handler="work",work="confirm",action="confirm"} 1',
      'quadrille_step_duration_seconds_count{participant="worker",handler="work",work="run"} 2',
      'quadrille_retries_total{participant="worker",handler="work",cause="handler-error"} 1',
      'quadrille_dead_letters_total{participant="worker",handler="work",cause="handler-error"} 1',
      'quadrille_tasks{participant="worker",handler="work",state="dead"} 1',
      'quadrille_outbox_age_seconds{participant="worker"} 0',
      `quadrille_consumer_lag{participant="worker",topic="${t.box.prefix}job.started"} 0`,
      'quadrille_ready{participant="boss"} 1',
    ];
    await expect
      .poll(async () => (await metrics.metrics()).split('\n'), { timeout: 30_000 })
      .toEqual(expect.arrayContaining(expected));
    expect(await metrics.metrics()).not.toContain('saga-');
  });
});
