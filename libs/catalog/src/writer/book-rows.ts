import type { BookRecord } from '../book-record';
import { keysOfBook } from '../store/book-keys';
import { BOOK_NUMBERS } from '../store/prepared-sql';
import { toStored } from '../store/stored-book';
import { fold, searchable } from '../text/fold';
import { BREAK, headWords, ownWords, titleKey } from '../text/head-words';
import { isbnForms } from '../text/isbn';
import { type FacetKind, facetOf, parentTags } from '../text/facets';

const MAX_TITLE_WORDS = 63;
const UNKNOWN_YEAR = -1_000_000;
const UNKNOWN_SERIES_INDEX = 1e15;

/** Each of a book's facets, with the name that it stands for. */
export function facetsOfBook(record: BookRecord): Map<string, string> {
  const facets = new Map<string, string>();
  const add = (kind: FacetKind, name: string): void => void facets.set(facetOf(kind, name), name);
  add('library', record.libraryId);
  for (const { format } of record.files) add('format', format);
  if (record.language) add('language', record.language);
  if (record.language?.includes('-')) add('parentLanguage', record.language.replace(/-.*/, ''));
  for (const tag of record.tags) {
    add('tag', tag);
    for (const parent of parentTags(tag)) add('parentTag', parent);
  }
  for (const tag of record.bars ?? []) for (const name of [tag, ...parentTags(tag)]) add('bar', name);
  for (const author of record.authors) add('author', author);
  if (record.series) add('series', record.series.name);
  return facets;
}

/** The columns of `contents`, after `num`. */
export function contentsRow(record: BookRecord): string[] {
  const { tags, publisher, identifiers, keywords = [] } = record;
  const { summary, details, description } = toStored(record);
  return [
    summary,
    details,
    tags.map(searchable).join(BREAK),
    [fold(publisher ?? ''), ...isbnForms(identifiers['isbn'] ?? ''), ...keywords.map(searchable)].join(BREAK),
    description,
  ];
}

export const STAGED_COLUMNS =
  'id, library_id, version, keys, place, title, authors, series, added_at, year, series_index, title_key';

/** The values of `STAGED_COLUMNS`. With the book's number added, `place` is its rowid in the head. */
export function stagedRow(record: BookRecord): (string | number)[] {
  const title = headWords(record.title);
  const ownTitle = ownWords(title);
  const length = Math.min(ownTitle.split(' ').length, MAX_TITLE_WORDS);
  const starsShort = 10 - Math.min(Math.max(Math.round(record.rating ?? 0), 0), 10);
  return [
    record.id,
    record.libraryId,
    record.version,
    JSON.stringify(keysOfBook(record)),
    (length * 16 + starsShort) * BOOK_NUMBERS,
    title,
    record.authors.map(headWords).join(BREAK),
    record.series ? headWords(record.series.name) : '',
    Math.round(record.addedAt) || 0,
    record.year ?? UNKNOWN_YEAR,
    record.series?.index ?? UNKNOWN_SERIES_INDEX,
    titleKey(ownTitle),
  ];
}
