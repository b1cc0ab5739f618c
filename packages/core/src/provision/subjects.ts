import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { QuadrilleError, Unavailable } from '../errors.ts';
import { selfContained, storedSchema } from '../wire/references.ts';
import { type RegistryClient, RegistryDenial, RegistryRefusal } from '../wire/registry-client.ts';
import { findId, subjectOf } from '../wire/registry.ts';
import { incompatibilities, readingProblems, type Version } from './evolution.ts';
import { COMPATIBILITY, type Plan, type PlannedSubject } from './plan.ts';

const ATTEMPTS = 5;

const rule = z.object({ compatibilityLevel: z.string().nullish() });
const stored = storedSchema.extend({ version: z.number() });

/** How the registry differs from the plan. */
export interface SubjectGap extends PlannedSubject {
  /** Whether one of these participants emits the event. If none does, a subject that exists is another's. */
  readonly isEmitted: boolean;
  readonly lacksRule: boolean;
  readonly unregistered: readonly string[];
  /** Why the schemas cannot be added, or cannot read what another's subject holds. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

/** Only reads. */
export async function subjectGaps(client: RegistryClient, { subjects, acls }: Plan): Promise<SubjectGap[]> {
  const emitted = new Set(acls.flatMap(({ write: topics }) => topics.map(subjectOf)));
  const gaps: SubjectGap[] = [];
  for (const planned of subjects)
    gaps.push(await gapOf(client, { ...planned, isEmitted: emitted.has(planned.subject) }));
  return gaps;
}

/** For a subject that is another's to create and to change. */
export async function readingGap(
  client: RegistryClient,
  subject: string,
  schema: string,
): Promise<SubjectGap> {
  const planned = { subject, compatibility: COMPATIBILITY, schemas: [schema] } as const;
  const found = readability(planned, planned.schemas, await versionsOf(client, subject));
  return { ...planned, ...found, isEmitted: false, lacksRule: false, unregistered: [] };
}

export function isOpen({ lacksRule, unregistered }: SubjectGap): boolean {
  return lacksRule || unregistered.length > 0;
}

export function refuseIncompatible(gaps: readonly SubjectGap[]): void {
  const lines = gaps.flatMap(({ subject, problems }) =>
    problems.map((problem) => `  ${subject}: ${problem}`),
  );
  if (lines.length === 0) return;
  throw new QuadrilleError(
    'INCOMPATIBLE_SCHEMA',
    `Old and new services could not read each other's events:\n${lines.join('\n')}`,
  );
}

/** Returns what it had to leave undone. */
export async function closeGap(client: RegistryClient, first: SubjectGap): Promise<string[]> {
  for (let attempt = 1, gap = first; ; attempt++) {
    try {
      return await write(client, gap);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      if (attempt === ATTEMPTS) {
        if (!(error instanceof RegistryRefusal)) throw error;
        throw new QuadrilleError('INCOMPATIBLE_SCHEMA', `"${gap.subject}" was refused. ${error.message}`);
      }
    }
    // A registry can fail one of two writers that race. See what the other has left to do.
    await sleep(Math.random() * 100 * attempt);
    gap = await gapOf(client, gap);
    refuseIncompatible([gap]);
  }
}

/** The rule goes first, so that the registry itself judges between two schemas that race. */
async function write(
  client: RegistryClient,
  { subject, compatibility, ...gap }: SubjectGap,
): Promise<string[]> {
  const answers = [];
  const warnings = [];
  try {
    const change = { subject, body: { compatibility } };
    if (gap.lacksRule)
      answers.push(await client.find((api) => api.Subject.updateConfig, change, z.object({})));
  } catch (error) {
    if (!(error instanceof RegistryDenial)) throw error;
    // The schema has passed our own check, so it is still safe to register.
    warnings.push(
      `${subject}: these credentials may not set its compatibility rule. Ask the registry's owner to set ${compatibility}.`,
    );
  }
  for (const schema of gap.unregistered) {
    answers.push(
      await client.find(
        (api) => api.Subject.register,
        { subject, body: { schema } },
        z.object({ id: z.number() }),
      ),
    );
  }
  if (answers.includes(undefined))
    throw new Unavailable(`The schema registry would not create "${subject}".`);
  return warnings;
}

async function gapOf(
  client: RegistryClient,
  planned: PlannedSubject & { isEmitted: boolean },
): Promise<SubjectGap> {
  const { subject, isEmitted } = planned;
  const unregistered: string[] = [];
  for (const schema of planned.schemas) {
    if ((await findId(client, subject, schema)) === undefined) unregistered.push(schema);
  }
  const versions = unregistered.length > 0 || !isEmitted ? await versionsOf(client, subject) : [];
  if (!isEmitted && versions.length > 0) {
    return {
      ...planned,
      lacksRule: false,
      unregistered: [],
      ...readability(planned, unregistered, versions),
    };
  }
  const current = await client.find((api) => api.Subject.config, { subject, defaultToGlobal: true }, rule);
  const problems = unregistered.flatMap((schema, index) => {
    const siblings = unregistered
      .slice(0, index)
      .map((other) => ({ label: "another participant's", schema: other }));
    return incompatibilities(schema, [...siblings, ...versions]);
  });
  return {
    ...planned,
    lacksRule: current?.compatibilityLevel !== planned.compatibility,
    unregistered,
    problems,
    warnings: [],
  };
}

/** The latest version must be readable. An older one may have no records left, so it only earns a warning. */
function readability(
  { subject, schemas }: PlannedSubject,
  unregistered: readonly string[],
  versions: readonly Version[],
): Pick<SubjectGap, 'problems' | 'warnings'> {
  const problemsWith = (version: Version, isLatest: boolean): string[] =>
    schemas.flatMap((schema) =>
      // Only a new schema is held to the subject's logical types where records could be read without them.
      readingProblems(schema, version, isLatest && unregistered.includes(schema) ? undefined : 'annotation'),
    );
  return {
    problems: versions.slice(-1).flatMap((latest) => problemsWith(latest, true)),
    warnings: versions
      .slice(0, -1)
      .flatMap((version) =>
        problemsWith(version, false).map(
          (problem) => `${subject}: records of ${version.label} may become dead letters: ${problem}`,
        ),
      ),
  };
}

async function versionsOf(client: RegistryClient, subject: string): Promise<Version[]> {
  const latest = await client.find((api) => api.Subject.latestVersion, { subject }, stored);
  const versions: Version[] = [];
  for (let version = 1; version <= (latest?.version ?? 0); version++) {
    // A deleted version leaves a gap in the numbers.
    const found = await client.find((api) => api.Subject.version, { subject, version }, stored);
    if (found) versions.push({ label: `version ${version}`, schema: await selfContained(client, found) });
  }
  return versions;
}
