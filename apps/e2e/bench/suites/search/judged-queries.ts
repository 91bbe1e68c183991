import { readFileSync } from 'node:fs';
import type { BenchRecord } from '../../library/bench-record';
import type { Found, Query } from './queries';

/** A line of the file. It wants a book, any book by an author, or any with a tag. */
interface JudgedSearch {
  kind: string;
  q: string;
  want?: { title?: string; author?: string; tag?: string };
}

/** This kind's books are not in the library, so only `unsure` is right. */
const ABSENT = 'absent';

function plainWords(text: string): string[] {
  const unaccented = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\p{M}+/gu, '');
  return unaccented.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

function mainTitle(title: string): string {
  const words = plainWords(title.replace(/(?:[:;(]| - ).*/s, ''));
  return words.slice(words.length > 1 && ['the', 'a', 'an'].includes(words[0]!) ? 1 : 0).join(' ');
}

function surnameOf(name: string): string {
  return plainWords(name.replace(/,.*| [JS]r\.?$/, '')).pop() ?? '';
}

const keyOf = ({ title, authors }: Found): string =>
  [title, authors[0] ?? ''].map((text) => plainWords(text).join(' ')).join('/');

/** Any edition is the wanted book: it has the same main title, and an author with the same surname. */
export function judgedQueries(file: string, records: Iterable<BenchRecord>): Query[] {
  // A list's items have no tags.
  const tags = new Map<string, string>();
  for (const record of records)
    tags.set(keyOf(record), `${tags.get(keyOf(record)) ?? ''}\n${record.tags.join('\n').toLowerCase()}`);

  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim());
  return lines.map((line): Query => {
    const { kind, q: text, want: { title, author = '', tag } = {} } = JSON.parse(line) as JudgedSearch;
    const isWanted = (book: Found): boolean => {
      if (tag) return tags.get(keyOf(book))?.includes(tag.toLowerCase()) ?? false;
      const isByAuthor = book.authors.flatMap(plainWords).includes(surnameOf(author));
      return isByAuthor && (!title || mainTitle(book.title) === mainTitle(title));
    };
    return kind === ABSENT ? { kind, text } : { kind, text, isWanted };
  });
}
