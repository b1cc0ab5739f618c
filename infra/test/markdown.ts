import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';

const CHECKED_LANGUAGES = new Set(['ts', 'tsx', 'typescript', 'python', 'py', 'sql']);
const FENCED = /^([ \t]*)(`{3,}|~{3,})(\w*).*\n([^]*?)^[ \t]*\2[ \t]*$/gm;
const SKIP_AHEAD = /^(\/\/|#|--) …$/;

const read = (path: string) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);
const prose = (markdown: string) => markdown.replace(FENCED, '');

/** The first line of the first run of the block's lines that the source does not have, in order. */
function firstStray(block: string, source: string): string | undefined {
  const runs: string[][] = [[]];
  for (const line of linesOf(block)) {
    if (SKIP_AHEAD.test(line)) runs.push([]);
    else runs.at(-1)!.push(line);
  }
  const text = `\n${linesOf(source).join('\n')}\n`;
  let position = 0;
  for (const run of runs.filter((lines) => lines.length > 0)) {
    const upTo = (count: number) => `\n${run.slice(0, count).join('\n')}\n`;
    const stray = run.find((_, index) => !text.includes(upTo(index + 1), position));
    if (stray) return stray;
    position = text.indexOf(upTo(run.length), position) + upTo(run.length).length - 1;
  }
  return undefined;
}

/** Each block of code must name a file, from the repository's root or from the page, that holds its lines. */
export function snippetProblems(root: string, page: string): string[] {
  const markdown = read(join(root, page));
  return [...markdown.matchAll(FENCED)].flatMap(({ 3: language = '', 4: block = '', index }) => {
    if (!CHECKED_LANGUAGES.has(language)) return [];
    const before = markdown.slice(0, index);
    const where = `${page}:${before.split('\n').length}`;
    const name = /<!-- from: (\S+) -->\s*$/.exec(before)?.[1];
    if (!name) return `${where}: put <!-- from: path/to/source --> before this block`;
    const source = [join(root, name), join(root, dirname(page), name)].find(existsSync);
    if (!source || extname(source) === '.md') return `${where}: ${name} is not a source file`;
    const stray = firstStray(block, read(source));
    return stray ? `${where}: ${name} does not have, at this point, the line: ${stray}` : [];
  });
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(markdown: string): string[] {
  const slugs = [...prose(markdown).matchAll(/^#+ (.+)$/gm)].map(([, title = '']) =>
    title
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

export function linkProblems(root: string, page: string): string[] {
  const text = prose(read(join(root, page))).replace(/`[^`\n]*`/g, '');
  const links = text.matchAll(/\]\(([^)\s]+)|^\[[^\]^]+\]: +(\S+)|\b(?:src|href)="([^"]+)"/gm);
  return [...links].flatMap(([, inline, reference, html]) => {
    const link = inline ?? reference ?? html ?? '';
    if (/^[a-z]+:/i.test(link)) return [];
    const [path = '', anchor] = link.split('#').map(decodeURIComponent);
    const target = path ? join(root, dirname(page), path) : join(root, page);
    if (!statSync(target, { throwIfNoEntry: false })) return `${page}: ${link} leads nowhere`;
    const lacksHeading = anchor && extname(target) === '.md' && !anchorsOf(read(target)).includes(anchor);
    return lacksHeading ? `${page}: ${link} names no heading` : [];
  });
}
