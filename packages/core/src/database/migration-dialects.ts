import { isFlyways } from './migration-names.ts';

// The comments with which dbmate, goose, sql-migrate, node-pg-migrate, Play, MyBatis, tern and Liquibase divide a file.
const UP =
  /^--+\s*(migrate:\s*up\b.*|\+(goose|migrate)\s+up\b.*|up(\s+migration)?|!ups|changeset\s+\S+:.*)[\s:-]*$/i;
const DOWN =
  /^--+\s*(migrate:\s*down\b.*|\+(goose|migrate)\s+down\b.*|down(\s+migration)?|!downs|\/\/\s*@undo|create above \/ drop below)[\s:-]*$/i;
/** People write these by hand, and also as a heading or as a statement that is commented out. */
const LOOSE_DOWN = /^--+\s*(rollback|undo|revert)(\s+(migration|script|section))?[\s:-]*$/i;
const ENVSUB = /^--\s*\+goose\s+envsub\s+on\b/i;
const CONDITION =
  /^--\s*(changeset\s+\S+:.*\s(context\w*:|labels:|ignore:true|dbms:(?!\S*(?<!!)postgresql))|precondition-[\w-]+\s|ignoreLines:)/i;

const PLAY_MARK = /^(?:#|--)[ \t-]*(!Ups|!Downs)\b.*$/gm;
const LIQUIBASE = /^--\s*liquibase formatted sql/i;
const PLACEHOLDER = /(?<!\$)\$\{[\w:.-]+\}/;

export const DESTROYS = /^(drop|delete|truncate|alter table .* drop)\b/;

export function isMark(comment: string): boolean {
  return [UP, DOWN, LOOSE_DOWN, ENVSUB, CONDITION].some((pattern) => pattern.test(comment));
}

/** The section that a mark begins, if any. `next` is the statement after it. */
export function sectionAt(mark: string, next: string): 'up' | 'down' | undefined {
  if (UP.test(mark)) return 'up';
  if (!LOOSE_DOWN.test(mark)) return DOWN.test(mark) ? 'down' : undefined;
  const goesBack = /rollback/i.test(mark) ? !/^(commit|end)\b/.test(next) : DESTROYS.test(next);
  return goesBack ? 'down' : undefined;
}

export function problemWithMark(mark: string): string | undefined {
  if (ENVSUB.test(mark))
    return "goose's ENVSUB, but no variable is filled in here. Write the values, and remove it.";
  return CONDITION.test(mark)
    ? 'a Liquibase condition, which is not checked here. Remove it, or the changeset that should not run.'
    : undefined;
}

export function hasPlaceholders(name: string, sql: string): boolean {
  return isFlyways(name) || LIQUIBASE.test(sql) || sql.search(PLAY_MARK) >= 0;
}

export function problemWithPlaceholder(statement: string): string | undefined {
  const [found] = PLACEHOLDER.exec(statement) ?? [];
  return (
    found &&
    `the placeholder ${found}, which is not filled in here. Write its value, or '$' || '${found.slice(1)}' for that very text.`
  );
}

/** Play's files may begin with "#" comments, and write a semicolon inside a statement twice. */
export function fromPlay(text: string): string {
  const start = text.search(PLAY_MARK);
  if (start < 0) return text;
  const body = text.slice(start).replaceAll(PLAY_MARK, '-- $1').replaceAll(';;', ';');
  return text.slice(0, start).replaceAll(/^#/gm, '--') + body;
}
