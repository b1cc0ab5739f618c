import type { Finding } from '../finding.ts';
import { type Handler, isOrigin, type System, triggersOf } from '../system.ts';

interface Ring {
  readonly handlers: readonly Handler[];
  /** Handlers and the events between them, in order. */
  readonly route: readonly string[];
}

/** Handlers that trigger one another in a ring. Undos may form one freely, since each runs once. */
export function cycles(system: System): Finding[] {
  const handlers = system.handlers.filter((handler) => !handler.retired && !isOrigin(system, handler));
  const reported = new Set<Handler>();
  const findings: Finding[] = [];
  // Steps go first, so that a ring with a step in it is reported as the error that it is.
  for (const start of handlers.toSorted((a, b) => Number(!a.flow) - Number(!b.flow))) {
    const ring = reported.has(start) ? undefined : shortestRing(start, handlers);
    if (!ring) continue;
    for (const handler of ring.handlers) reported.add(handler);
    const message = `Handlers trigger one another in a ring: ${ring.route.join(' → ')}.`;
    const about = { rule: 'cycle', subject: start.id } as const;
    if (start.flow) {
      findings.push({
        ...about,
        severity: 'error',
        flow: start.flow.name,
        message: `${message} A step runs once in a saga, so it waits for itself or ignores the second turn.`,
        remedy: 'Break the ring. To try something again, throw: the step is retried.',
      });
    } else {
      const remedy = `Make sure that one of them stops publishing, or break the ring.`;
      findings.push({ ...about, severity: 'warning', message, remedy });
    }
  }
  return findings;
}

function shortestRing(start: Handler, handlers: readonly Handler[]): Ring | undefined {
  const reached = new Map<Handler, Ring>([[start, { handlers: [start], route: [start.id] }]]);
  for (const [from, way] of reached) {
    const emitted = from.stages.flatMap(({ work, emits }) => (work === 'undo' ? [] : emits));
    for (const next of handlers) {
      const event = triggersOf(next).find((trigger) => emitted.includes(trigger));
      if (event === undefined) continue;
      const longer = { handlers: [...way.handlers, next], route: [...way.route, event, next.id] };
      if (next === start) return longer;
      if (!reached.has(next)) reached.set(next, longer);
    }
  }
  return undefined;
}
