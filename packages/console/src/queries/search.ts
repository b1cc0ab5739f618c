import type { Queryable } from '@quadrille/core/internal/database';
import type { SearchAnswer } from '../api/shapes.ts';

const MAX_WORDS = 30;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const WORD = /[^\s"'`“”‘’,;=&?()[\]{}<>]+/g;
const FIRST_TO_LAST_LETTER = /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/su;

/**
 * Finds the saga that a person means by what they pasted, or how the start of its id is spelt.
 * An id may be any text, so what was typed is tried before anything is taken away from it.
 */
export async function searchSagas(database: Queryable, text: string): Promise<SearchAnswer> {
  const typed = text.trim();
  const plain = typed.replaceAll(/\p{Cf}/gu, '').replaceAll(/\p{Pd}/gu, '-');
  for (const start of new Set([text, typed, withoutPunctuation(plain)])) {
    const id = await firstIdLike(database, start);
    if (id !== undefined) return { id: id.slice(0, start.length), isWhole: id.length === start.length };
  }
  const words = [...(plain.match(UUID) ?? []), ...(plain.match(WORD) ?? []).map(withoutPunctuation)];
  for (const word of new Set(words.slice(0, MAX_WORDS))) {
    const id = await firstIdLike(database, word);
    if (id?.length === word.length) return { id, isWhole: true };
  }
  return { id: null, isWhole: false };
}

function withoutPunctuation(text: string): string {
  return FIRST_TO_LAST_LETTER.exec(text)?.[0] ?? '';
}

/** An id that starts so, in any case. A whole match comes first, and then one in the case that was given. */
async function firstIdLike(database: Queryable, start: string): Promise<string | undefined> {
  if (start === '') return undefined;
  // The column's collation folds only ASCII, so other letters are tried in both cases.
  const spellings = [start, start.toLowerCase(), start.toUpperCase()];
  const rows = await database.query<{ id: string }>(
    [
      ...['$1', '$2', '$3'].map((spelling) => `starts_with(id, ${spelling}) order by id`),
      'id <> lower(id) and starts_with(lower(id), $2) order by lower(id)',
    ]
      .map((match) => `(select id from console.sagas where ${match} limit 1)`)
      // Its page says that it was deleted.
      .concat('select id from console.deleted where id in ($1, $2, $3)')
      .join(' union all '),
    spellings,
  );
  return (rows.find(({ id }) => id.length === start.length) ?? rows[0])?.id;
}
