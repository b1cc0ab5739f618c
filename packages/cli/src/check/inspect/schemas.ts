import type { ParticipantDeclaration, Topology } from '@quadrille/core/internal/flows';
import { Provisioning } from '@quadrille/core/internal/provision';
import { messageOf } from '@quadrille/core/internal/text';
import type { Finding } from '../finding.ts';

type Declared = Topology<ParticipantDeclaration>;

/** The changes of schema that `provision` would refuse, as far as two sets of declarations show them. */
export function schemaChanges(earlier: Declared, next: Declared): Finding[] {
  const findings = next.participants.flatMap(({ name, schemas }) =>
    Object.entries(schemas).flatMap(([event, json]) => {
      const schema = JSON.stringify(json);
      const before = earlier.participants.find((other) => other.name === name)?.schemas[event];
      if (schema === JSON.stringify(before)) return [];
      const report = (severity: Finding['severity'], problems: () => string[]): Finding[] =>
        orWhyNot(problems).map((problem) => {
          const [cause, ...remedy] = problem.split(/(?<=\.) /);
          const message = `The schema of ${event} cannot be deployed: ${cause}`;
          return {
            severity,
            rule: 'schema-changed',
            subject: event,
            message,
            remedy: remedy.join(' ') || 'Mend it.',
          };
        });

      const emitted = sentIn(earlier, event, 'the earlier schema');
      if (emits(next, name, event))
        return report('error', () => Provisioning.incompatibilities(schema, emitted));
      const [sent] = [...sentIn(next, event, "its sender's schema"), ...emitted];
      if (sent) return report('error', () => Provisioning.readingProblems(schema, sent));
      // The sender is unknown, and may have more fields than the earlier copy showed.
      const copy = { label: 'the earlier schema', schema: JSON.stringify(before) };
      return before ? report('warning', () => Provisioning.readingProblems(schema, copy)) : [];
    }),
  );
  return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
}

function emits({ emitters }: Declared, participant: string, event: string): boolean {
  return emitters.get(event)?.some((emitter) => emitter.participant === participant) ?? false;
}

function sentIn(system: Declared, event: string, label: string): { label: string; schema: string }[] {
  return system.participants
    .filter(({ name, schemas }) => emits(system, name, event) && Object.hasOwn(schemas, event))
    .map(({ schemas }) => ({ label, schema: JSON.stringify(schemas[event]) }));
}

/** A declarations file can hold any JSON as a schema. */
function orWhyNot(problems: () => string[]): string[] {
  try {
    return problems();
  } catch (error) {
    return [messageOf(error)];
  }
}
