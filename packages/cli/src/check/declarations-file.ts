import { declarationShape, type ParticipantDeclaration } from '@quadrille/core/internal';
import { z } from 'zod';
import { readJsonFile } from '../project/json-file.ts';

type Path = (string | number)[];

/** Strict, since a misspelt `refuses` would otherwise be dropped, and the flow pass without it. */
const written = z.record(z.string(), z.unknown()).transform((json, context): ParticipantDeclaration => {
  const { data, error } = declarationShape.safeParse({ publishes: [], schemas: {}, ...json });
  for (const { message, path } of error?.issues ?? []) context.addIssue({ code: 'custom', message, path });
  if (!data) return z.NEVER;
  for (const path of dropped(json, data)) context.addIssue({ code: 'custom', message: 'Unknown key', path });
  data.handlers.forEach(({ name }, index) => {
    if (data.handlers.findIndex((other) => other.name === name) === index) return;
    context.addIssue({
      code: 'custom',
      message: 'Two handlers have this name',
      path: ['handlers', index, 'name'],
    });
  });
  return data;
});

const file = z.strictObject({ participants: z.array(written).min(1) });

export function readDeclarations(path: string): ParticipantDeclaration[] {
  return readJsonFile(path, file, 'the declarations file').participants;
}

/** What `readDeclarations` reads. An announcement's own fields are left out. */
export function declarationsFile(participants: readonly ParticipantDeclaration[]): object {
  return { participants: participants.map((participant) => declarationShape.parse(participant)) };
}

function dropped(given: unknown, kept: unknown): Path[] {
  if (typeof given !== 'object' || given === null || given === kept) return [];
  const parsed = new Map(Object.entries(kept ?? {}));
  return Object.entries(given).flatMap(([key, value]) => {
    const step = Array.isArray(given) ? Number(key) : key;
    return parsed.has(key) ? dropped(value, parsed.get(key)).map((path) => [step, ...path]) : [[step]];
  });
}
