/** A stretch of an SQL file that stands outside every string, function body and other statement. */
export interface Piece {
  readonly kind: 'statement' | 'divider' | 'psql';
  /** Of a statement: in lower case, with single spaces, and with no comments, quoted text or semicolon. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

// In order: a line comment, the start of a block comment, a psql command, four kinds of quoted text, a word, a sign.
const TOKEN =
  /--[^\r\n]*|\/\*|\\[^\r\n]*|e'(?:[^'\\]|\\[^]|'')*'?|'[^']*'?|"[^"]*"?|(\$(?:[\p{L}_][\p{L}\d_]*)?\$)|[\p{L}\d_][\p{L}\d_$]*|\S/giu;

/** Splits a file where Postgres would, and at each comment that `divides` it, unless that ends a line of a statement. It does not judge the SQL. */
export function* piecesOf(sql: string, divides: (comment: string) => boolean): Generator<Piece> {
  let words: string[] = [];
  let start = 0;
  // A function's BEGIN ATOMIC body holds semicolons, up to its own END.
  let depth = 0;
  for (const token of tokensOf(sql)) {
    const word = token.text.toLowerCase();
    if (/^(--|\/\*)/.test(word)) {
      if (!divides(token.text)) continue;
      const before = sql.slice(sql.lastIndexOf('\n', token.start) + 1, token.start);
      if (words.length > 0 && before.trim()) continue;
      if (words.length > 0) yield { kind: 'statement', text: words.join(' '), start, end: token.start };
      words = [];
      yield { ...token, kind: 'divider' };
    } else if (word.startsWith('\\')) {
      yield { ...token, kind: 'psql' };
    } else if (word === ';' && depth === 0) {
      if (words.length > 0) yield { kind: 'statement', text: words.join(' '), start, end: token.end };
      words = [];
    } else {
      if (words.length === 0) start = token.start;
      if (word === 'atomic' ? words.at(-1) === 'begin' : word === 'case' && depth > 0) depth++;
      if (word === 'end' && depth > 0) depth--;
      words.push(/^(e?'|"|\$.*\$)/.test(word) ? '?' : word);
    }
  }
  if (words.length > 0) yield { kind: 'statement', text: words.join(' '), start, end: sql.length };
}

function* tokensOf(sql: string): Generator<Omit<Piece, 'kind'>> {
  const pattern = new RegExp(TOKEN);
  for (let match; (match = pattern.exec(sql));) {
    const [opening, dollarQuote] = match;
    if (opening === '/*') pattern.lastIndex = endOfComment(sql, match.index);
    if (dollarQuote) {
      const closing = sql.indexOf(dollarQuote, pattern.lastIndex);
      pattern.lastIndex = closing < 0 ? sql.length : closing + dollarQuote.length;
    }
    yield { text: sql.slice(match.index, pattern.lastIndex), start: match.index, end: pattern.lastIndex };
  }
}

/** Block comments nest. */
function endOfComment(sql: string, start: number): number {
  let depth = 0;
  for (const mark of sql.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return start + mark.index + 2;
  }
  return sql.length;
}
