import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { type Duration, isDuration } from '../declare/duration.ts';
import { QuadrilleError } from '../errors.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A setting that is a length of time, such as `60s`. */
export const duration: z.ZodType<Duration, string> = z
  .string()
  .pipe(z.custom<Duration>(isDuration, 'must be a number and a unit, such as 250ms, 60s, 5m, 12h or 30d'));

export const flag = z.stringbool({ error: 'must be true or false' });

/** A path, which gives the file's text. */
export const file: z.ZodType<string, string> = z.string().transform((path, context) => {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    context.addIssue(`names a file that cannot be read (${(error as NodeJS.ErrnoException).code})`);
    return z.NEVER;
  }
});

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
}

/** Comma-separated, with spaces and a trailing comma allowed. */
export function listOf<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> {
  return z
    .string()
    .transform((text) => text.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(item).min(1, 'must list at least one value'));
}

/** A rule across variables. It is checked even when others are wrong, so that one run lists everything. */
export function needs(variable: string, ...others: string[]): z.core.$ZodCheck<Record<string, unknown>> {
  return z.refine<Record<string, unknown>>(
    (values) => !values[variable] || others.every((other) => values[other] !== undefined),
    { path: [variable], error: `needs ${others.join(' and ')} to be set too`, when: () => true },
  );
}

/**
 * Parses the environment once for each section. One error lists every problem, and shows no value,
 * since any of them may be a secret. Values are trimmed, and an empty one counts as unset.
 */
export function readEnvironment<Sections extends Record<string, z.ZodType>>(
  sections: Sections,
  environment: Environment = process.env,
): { [Name in keyof Sections]: z.output<Sections[Name]> } {
  const variables = Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  const problems = new Set<string>();
  const parsed = Object.entries(sections).map(([name, section]) => {
    const { data, error } = section.safeParse(variables);
    for (const { path, message } of error?.issues ?? []) {
      const variable = String(path[0]);
      problems.add(variable in variables ? `${variable}: ${message}` : `${variable}: is not set`);
    }
    return [name, data];
  });
  if (problems.size > 0) {
    const lines = [...problems].map((problem) => `\n  ${problem}`).join('');
    throw new QuadrilleError('INVALID_CONFIGURATION', `Correct these environment variables:${lines}`);
  }
  return Object.fromEntries(parsed);
}

/** Reads variables that a declaration needs, such as its deadline, by the rules that `serve` applies. */
export function readSettings<Shape extends z.ZodRawShape>(shape: Shape): z.output<z.ZodObject<Shape>> {
  return readEnvironment({ settings: z.object(shape) }).settings;
}
