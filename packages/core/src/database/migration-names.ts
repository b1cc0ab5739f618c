// What a file's name says about it, in the ways of other migration tools.
const FLYWAY = /^([VUB]\d[\d._]*|R)__/;
const FLYWAY_CALLBACK = /^((before|after)[A-Z]\w*|createSchema(__\w*)?)\.sql$/;
const UP = /(^|[-_.])(up|do)\.sql$|\.sql$/i;
const DOWN = /(^|[-_])(down|undo|rollback|revert)\.sql$/i;
const DOWN_FIRST = /^[\d._-]+(down|undo|rollback|revert)[-_]/i;

const byNumber = new Intl.Collator('en', { numeric: true });

export function compareNames(a: string, b: string): number {
  // Flyway reads "V1_2" as "V1.2", and runs its repeatable files last.
  const key = (name: string): string =>
    name.replace(/^V\d[\d._]*?(?=__)/, (version) => version.replaceAll('_', '.')).replace(/^R__/, 'W$&');
  return byNumber.compare(key(a), key(b));
}

export function isFlyways(name: string): boolean {
  return FLYWAY.test(name);
}

/** A file that another tool runs to go back. "3-scale-down.sql" is one only beside "3-scale.sql" or "3-scale-up.sql". */
export function isUndo(name: string, siblings: readonly string[]): boolean {
  if (/\.(down|undo|rollback)\./i.test(name)) return true;
  if (name.startsWith('U') && isFlyways(name)) return siblings.some(isVersioned);
  const stem = name.replace(DOWN, '');
  return stem !== name && siblings.some((other) => UP.test(other) && other.replace(UP, '') === stem);
}

/** Whether the file has no number, though others do. */
export function isStray(name: string, siblings: readonly string[]): boolean {
  return !numberOf(name) && !isFlyways(name) && siblings.some(numberOf);
}

/** Why a file may not be meant to run with these others, and the remedy. */
export function doubtAbout(name: string, siblings: readonly string[]): string | undefined {
  if (siblings.some(isVersioned)) {
    if (FLYWAY_CALLBACK.test(name))
      return 'is a Flyway callback, which is not run here. Move it away, or give it a version to run it once.';
    if (name.startsWith('B') && isFlyways(name))
      return 'is a Flyway baseline, and would repeat the versions that it sums up. Move it away.';
  }
  const goesBack = (each: string): boolean => DOWN.test(each) || DOWN_FIRST.test(each);
  const number = goesBack(name) && numberOf(name);
  const twin = number && siblings.find((other) => numberOf(other) === number && !goesBack(other));
  return twin
    ? `has the number of ${twin}, and may be its way back. If it is, end its name in ".down.sql". If not, give it a number of its own.`
    : undefined;
}

function isVersioned(name: string): boolean {
  return name.startsWith('V') && isFlyways(name);
}

function numberOf(name: string): string | undefined {
  return /^v?\d+([-_.]\d+)*/i.exec(name)?.[0];
}
