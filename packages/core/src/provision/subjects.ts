import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { QuadrilleError, Unavailable } from '../errors.ts';
import { selfContained } from '../wire/references.ts';
import {
  type RegistryClient,
  RegistryDenial,
  RegistryRefusal,
  RegistryTrouble,
  subjectPath,
} from '../wire/registry-client.ts';
import { subjectOf } from '../wire/registry.ts';
import { findText, findVersion, type SubjectVersion } from '../wire/versions.ts';
import { incompatibilities, readingProblems, type Version } from './evolution.ts';
import { COMPATIBILITY, type Plan, type PlannedSubject } from './plan.ts';

const ATTEMPTS = 5;
const UNCOMPARABLE = `Some registries cannot compare a schema with a version that has references. Yours has passed Quadrille's own check, so set this subject's rule to NONE and provision again, which registers it and then sets ${COMPATIBILITY}.`;

const rule = z.object({ compatibilityLevel: z.string().nullish() });

/** How the registry differs from the plan. */
export interface SubjectGap extends PlannedSubject {
  /** Whether one of these participants emits the event. If none does, a subject that exists is another's. */
  readonly isEmitted: boolean;
  readonly lacksRule: boolean;
  /** Those that it has. Read only where they bear on what is to be done. */
  readonly versions: readonly Version[];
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
  const versions = await versionsOf(client, subject);
  const found = readability(planned, planned.schemas, versions, true);
  return { ...planned, ...found, versions, isEmitted: false, lacksRule: false, unregistered: [] };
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
      // The client has already been patient with a registry that is in trouble.
      if (!(error instanceof Unavailable) || error instanceof RegistryTrouble) throw error;
      if (attempt === ATTEMPTS) {
        if (!(error instanceof RegistryRefusal)) throw error;
        const remedy = gap.versions.some(({ hasReferences }) => hasReferences) ? ` ${UNCOMPARABLE}` : '';
        throw new QuadrilleError(
          'INCOMPATIBLE_SCHEMA',
          `"${gap.subject}" was refused. ${error.message}${remedy}`,
        );
      }
    }
    // A registry can fail one of two writers that race. See what the other has left to do.
    await sleep(Math.random() * 100 * attempt);
    gap = await gapOf(client, gap);
    refuseIncompatible([gap]);
  }
}

async function write(client: RegistryClient, gap: SubjectGap): Promise<string[]> {
  // A new subject gets its rule first, so that the registry itself judges between two schemas that race.
  // One that exists gets it last, so that a refusal leaves it as it was.
  const isNew = gap.versions.length === 0;
  const warnings = isNew ? await setRule(client, gap) : [];
  const { subject } = gap;
  for (const schema of gap.unregistered) {
    const request = { method: 'POST', path: subjectPath(subject, '/versions'), body: { schema } } as const;
    if (!(await client.ask(request, z.object({ id: z.number() })))) throw uncreated(subject);
  }
  return isNew ? warnings : setRule(client, gap);
}

async function setRule(
  client: RegistryClient,
  { subject, compatibility, lacksRule }: SubjectGap,
): Promise<string[]> {
  try {
    const change = { method: 'PUT', path: configPath(subject), body: { compatibility } } as const;
    if (!lacksRule || (await client.ask(change, z.object({})))) return [];
  } catch (error) {
    if (!(error instanceof RegistryDenial)) throw error;
    // The schema has passed our own check, so it is still safe to register.
    return [
      `${subject}: these credentials may not set its compatibility rule. Ask the registry's owner to set ${compatibility}.`,
    ];
  }
  throw uncreated(subject);
}

function configPath(subject: string): string {
  return `/config/${encodeURIComponent(subject)}`;
}

function uncreated(subject: string): Unavailable {
  return new Unavailable(`The schema registry would not create "${subject}".`);
}

async function gapOf(
  client: RegistryClient,
  planned: PlannedSubject & { isEmitted: boolean },
): Promise<SubjectGap> {
  const { subject, isEmitted } = planned;
  const unregistered: string[] = [];
  const warnings: string[] = [];
  for (const schema of planned.schemas) {
    const found = await findText(client, subject, schema);
    if (!found) unregistered.push(schema);
    else if (isEmitted && found.references?.length)
      warnings.push(await aboutReferences(client, subject, found));
  }
  const versions = unregistered.length > 0 || !isEmitted ? await versionsOf(client, subject) : [];
  if (!isEmitted && versions.length > 0) {
    return {
      ...planned,
      versions,
      lacksRule: false,
      unregistered: [],
      ...readability(planned, unregistered, versions),
    };
  }
  const current = await client.get(`${configPath(subject)}?defaultToGlobal=true`, rule);
  const problems = unregistered.flatMap((schema, index) => {
    const siblings = unregistered
      .slice(0, index)
      .map((other) => ({ label: "another participant's", schema: other }));
    return incompatibilities(schema, [...siblings, ...versions]);
  });
  return {
    ...planned,
    lacksRule: current?.compatibilityLevel !== planned.compatibility,
    versions,
    unregistered,
    problems,
    warnings,
  };
}

/** Events will carry this version's id, since registering the text again gives the same. Throws if it cannot be read. */
async function aboutReferences(
  client: RegistryClient,
  subject: string,
  found: SubjectVersion,
): Promise<string> {
  await selfContained(client, found);
  const others = found.references?.map((reference) => `"${reference.subject}"`).join(', ');
  return `${subject}: the schema is version ${found.version}, which takes types from ${others}. Every reader needs the right to read those subjects, and Quadrille 0.1.0 cannot read such a version.`;
}

/** The latest version must be readable. An older one may have no records left, so it only earns a warning. */
function readability(
  { subject, schemas }: PlannedSubject,
  unregistered: readonly string[],
  versions: readonly Version[],
  isOutside = false,
): Pick<SubjectGap, 'problems' | 'warnings'> {
  const problemsWith = (version: Version, isLatest: boolean): string[] =>
    schemas.flatMap((schema) =>
      // Only a new schema is held to the subject's logical types where records could be read without them.
      readingProblems(schema, version, {
        isOutside,
        tolerated: isLatest && unregistered.includes(schema) ? undefined : 'annotation',
      }),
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
  const latest = await findVersion(client, subject, 'latest');
  const versions: Version[] = [];
  for (let version = 1; version <= (latest?.version ?? 0); version++) {
    // A deleted version leaves a gap in the numbers.
    const found = await findVersion(client, subject, version);
    if (found)
      versions.push({
        label: `version ${version}`,
        schema: await selfContained(client, found),
        hasReferences: Boolean(found.references?.length),
      });
  }
  return versions;
}
