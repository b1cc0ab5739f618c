import { QuadrilleError } from '../errors.ts';
import {
  DESTROYS,
  fromPlay,
  hasPlaceholders,
  isMark,
  problemWithMark,
  problemWithPlaceholder,
  sectionAt,
} from './migration-dialects.ts';
import { labelOf, type Migration } from './migration-files.ts';
import { type Piece, piecesOf } from './sql-script.ts';

const BEGIN = /^(begin( work| transaction)?|start transaction)$/;
const COMMIT = /^(commit|end)( work| transaction)?$/;
const OTHER_CONTROL =
  /^(begin|start transaction|commit|end|abort|prepare transaction|rollback(?!( work| transaction)? to ))\b/;
/** pg_dump writes these. The first two mean something only to psql, and the third would lift our limit. */
const NEEDLESS = /^(\\restrict .*|\\unrestrict .*|set lock_timeout (=|to) 0)$/;

/** What to run of a pending migration, inside the one transaction that all share. Throws `MIGRATION_FAILED`. */
export function sqlOf(migration: Migration): string {
  const sql = fromPlay(textOf(migration));
  const pieces = [...piecesOf(sql, isMark)];
  const isTemplate = hasPlaceholders(migration.name, sql);
  const refuse = ({ start }: Piece, problem: string): never => {
    throw refusal(migration, `has, on line ${sql.slice(0, start).split('\n').length}, ${problem}`);
  };
  let kept = '';
  let position = 0;
  let isDown = false;
  let opened: Piece | undefined;
  for (const [index, piece] of pieces.entries()) {
    const { kind, text } = piece;
    if (kind === 'divider') {
      const section = sectionAt(text, pieces[index + 1]?.text ?? '');
      if (section) isDown = section === 'down';
      const problem = !isDown && problemWithMark(text);
      if (problem) refuse(piece, problem);
      continue;
    }
    if (isDown || NEEDLESS.test(text)) {
      // Left out.
    } else if (!opened && BEGIN.test(text)) {
      opened = piece;
    } else if (opened && COMMIT.test(text)) {
      opened = undefined;
    } else {
      const problem =
        problemWith(piece) ?? (isTemplate && problemWithPlaceholder(sql.slice(piece.start, piece.end)));
      if (problem) refuse(piece, problem);
      continue;
    }
    kept += sql.slice(position, piece.start);
    position = piece.end;
  }
  if (opened) refuse(opened, 'a BEGIN with no COMMIT. Remove it.');
  kept += sql.slice(position);
  // The next file would otherwise meet the tables that a commit was to drop.
  return /\bon\s+commit\s+drop\b/i.test(kept) ? `${kept.trim()}\n;\ndiscard temp` : kept.trim();
}

/** Whether the file drops or deletes, and puts nothing in the place of that. */
export function onlyDestroys(migration: Migration): boolean {
  const statements = [...piecesOf(sqlOf(migration), () => false)].map(({ text }) => text);
  return (
    statements.some((each) => DESTROYS.test(each)) &&
    !statements.some((each) => /^(create(?! schema)|insert)\b/.test(each))
  );
}

function problemWith({ kind, text }: Piece): string | undefined {
  if (kind === 'psql') return 'a command that only psql can run. Remove it, or write it as SQL.';
  if (/^copy .*\bfrom stdin\b/.test(text)) {
    return 'a COPY FROM STDIN, which only psql can run. Write it as INSERT, as "pg_dump --inserts" does.';
  }
  const [control] = OTHER_CONTROL.exec(text) ?? [];
  return (
    control &&
    `a ${control.toUpperCase()} that would break up the one transaction in which all pending migrations run. Remove it.`
  );
}

function textOf(migration: Migration): string {
  try {
    // UTF-16 with no byte order mark passes for UTF-8, with a NUL after each letter.
    if (!migration.bytes.includes(0))
      return new TextDecoder('utf-8', { fatal: true }).decode(migration.bytes);
  } catch {
    // Refused below.
  }
  throw refusal(migration, 'is not text in UTF-8. Save it as UTF-8.');
}

export function refusal(migration: Migration, problem: string): QuadrilleError {
  return new QuadrilleError(
    'MIGRATION_FAILED',
    `Migration ${labelOf(migration)} ${problem} Nothing was changed.`,
  );
}
