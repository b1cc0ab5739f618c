import type { Session } from '../../database/session.ts';
import type { AnyOriginHandler } from '../../declare/definition.ts';
import { writeBeginnings } from '../../store/outbox.ts';
import { SagaSpan } from '../../telemetry/tracing.ts';
import { requireSagaId } from '../../wire/envelope.ts';
import { Output } from '../unit/output.ts';
import { runnerOf } from '../runners/runners.ts';
import type { Setup } from '../setup.ts';

export interface NewSaga {
  readonly sagaId: string;
  readonly data: unknown;
  readonly traceparent?: string;
}

/** Stores sagas and their start events in one statement. Says for each whether it was new. */
export async function beginSagas<Tx>(
  setup: Setup<Tx>,
  session: Session<Tx>,
  origin: AnyOriginHandler,
  sagas: readonly NewSaga[],
): Promise<boolean[]> {
  const { name, flow, declaration } = origin;
  const runner = runnerOf(origin);
  const participant = setup.definition.name;
  const output = new Output(setup, session);
  const firsts = new Map<string, { saga: NewSaga; span: SagaSpan }>();
  for (const saga of sagas) {
    requireSagaId(saga.sagaId);
    if (firsts.has(saga.sagaId)) continue;
    const attributes = { 'quadrille.participant': participant, 'quadrille.saga_id': saga.sagaId };
    const span = new SagaSpan(
      `${participant} ${name} begin`,
      typeof saga.traceparent === 'string' ? saga : 'active',
      attributes,
      true,
    );
    firsts.set(saga.sagaId, { saga, span });
  }
  if (firsts.size === 0) return [];

  const terms = { flow: flow.name, flowVersion: flow.version, deadlineMs: declaration.deadlineMs };
  const entries = [...firsts.values()].map(({ saga, span }) => {
    const { traceparent, tracestate } = span;
    const lineage = { traceparent, tracestate, ...terms };
    return output.entry(flow.starts, saga.sagaId, saga.data, lineage, true);
  });
  const details = entries.map((entry) => {
    const { traceparent, tracestate } = entry.headers;
    return traceparent || runner.firstDetail
      ? { traceparent, tracestate, ...runner.firstDetail?.(entry) }
      : undefined;
  });
  // Its timer starts a plan. Its start event may go to an older instance, which would skip it.
  const deadlineMs = runner.firstDetail ? 0 : declaration.deadlineMs;
  const beginning = { handler: name, flowVersion: flow.version, deadlineMs, details };
  const rows = await writeBeginnings(session, participant, beginning, entries);

  for (const { key, headers } of rows) {
    output.report({ handler: name, sagaId: key, work: 'start', action: 'begin', eventId: headers.ce_id });
  }
  output.wakeIn(deadlineMs);
  output.flush({ written: rows });
  const begun = new Set(rows.map((row) => row.key));
  for (const [sagaId, { span }] of firsts) span.end(begun.has(sagaId) ? 'begin' : 'skip');
  return sagas.map((saga) => begun.delete(saga.sagaId));
}
