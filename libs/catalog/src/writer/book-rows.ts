import type { Book, BookDetails } from '../book';
import type { BookFile, BookRecord } from '../book-record';
import { BOOK_NUMBERS } from '../store/connection';
import { fold, searchable } from '../text/fold';
import { BREAK, headWords, ownWords, titleKey } from '../text/head-words';
import { isbnForms } from '../text/isbn';
import { type MarkKind, markOf, nameId, parentTags } from '../text/marks';

const BEST_FORMATS = ['epub', 'kepub', 'azw3', 'mobi', 'fb2', 'fb2.zip', 'pdf', 'cbz'];
const MAX_TITLE_WORDS = 63;
const UNKNOWN_YEAR = -1_000_000;
const UNKNOWN_SERIES_INDEX = 1e15;

function formatRank({ format }: BookFile): number {
  return BEST_FORMATS.includes(format) ? BEST_FORMATS.indexOf(format) : BEST_FORMATS.length;
}

/** Each of a book's marks, with the name that it stands for. */
export function marksOfBook(record: BookRecord): Map<string, string> {
  const marks = new Map<string, string>();
  const add = (kind: MarkKind, name: string): void => void marks.set(markOf(kind, name), name);
  add('library', record.libraryId);
  for (const { format } of record.files) add('format', format);
  if (record.language) add('language', record.language);
  if (record.language?.includes('-')) add('parentLanguage', record.language.replace(/-.*/, ''));
  for (const tag of record.tags) {
    add('tag', tag);
    for (const parent of parentTags(tag)) add('parentTag', parent);
  }
  for (const author of record.authors) add('author', author);
  if (record.series) add('series', record.series.name);
  return marks;
}

/** The columns of `contents`, after `num`. */
export function contentsRow(record: BookRecord): string[] {
  const { id, libraryId, title, series, year, language, folder, cover, version, addedAt } = record;
  const { tags, publisher, identifiers } = record;
  const authors = new Map(record.authors.map((name) => [nameId(name), name]));
  const card: Book = {
    id,
    libraryId,
    title,
    year,
    language,
    folder,
    cover,
    version,
    addedAt,
    authors: [...authors].map(([id, name]) => ({ id, name })),
    series: series && { id: nameId(series.name), ...series },
    files: record.files.toSorted((a, b) => formatRank(a) - formatRank(b)),
  };
  return [
    JSON.stringify(card),
    JSON.stringify({ tags, publisher, identifiers } satisfies BookDetails),
    tags.map(searchable).join(BREAK),
    [fold(publisher ?? ''), ...isbnForms(identifiers['isbn'] ?? '')].join(BREAK),
    record.description?.normalize('NFC') ?? '',
  ];
}

export const STAGED_COLUMNS =
  'id, library_id, version, place, title, authors, series, added_at, year, series_index, title_key';

/** The values of `STAGED_COLUMNS`. With the book's number added, `place` is its rowid in the head. */
export function stagedRow(record: BookRecord): (string | number)[] {
  const title = headWords(record.title);
  const ownTitle = ownWords(title);
  const length = Math.min(ownTitle.split(' ').length, MAX_TITLE_WORDS);
  const dislike = 10 - Math.min(Math.max(Math.round(record.rating ?? 0), 0), 10);
  return [
    record.id,
    record.libraryId,
    record.version,
    (length * 16 + dislike) * BOOK_NUMBERS,
    title,
    record.authors.map(headWords).join(BREAK),
    record.series ? headWords(record.series.name) : '',
    Math.round(record.addedAt) || 0,
    record.year ?? UNKNOWN_YEAR,
    record.series?.index ?? UNKNOWN_SERIES_INDEX,
    titleKey(ownTitle),
  ];
}
