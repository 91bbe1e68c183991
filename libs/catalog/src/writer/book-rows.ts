import { type BookRecord, languagesOf } from '../book-record';
import { keysOfBook } from '../store/book-keys';
import { headPlace } from '../store/head-key';
import { toStored } from '../store/stored-book';
import { fold, searchable } from '../text/fold';
import { BREAK, headWords, mainWords, ownWords } from '../text/head-words';
import { isbnForms } from '../text/isbn';
import { columnName, type FacetKind, facetOf, parentTags, tagBeginnings } from '../text/facets';
import { titleKey } from '../text/title-key';
import { meritOf } from '../works/merit';
import { workKey } from '../works/work-key';

const UNKNOWN_YEAR = -1_000_000;
const UNKNOWN_SERIES_INDEX = 1e15;

/** Each of a book's facets, with the name that it stands for. */
export function facetsOfBook(record: BookRecord): Map<string, string> {
  const facets = new Map<string, string>();
  const add = (kind: FacetKind, name: string): void => void facets.set(facetOf(kind, name), name);
  add('library', record.libraryId);
  for (const { format } of record.files) add('format', format);
  for (const language of languagesOf(record)) {
    add('language', language);
    if (language.includes('-')) add('parentLanguage', language.replace(/-.*/, ''));
  }
  if (!record.language) add('noLanguage', '');
  for (const tag of record.tags) add('tag', tag);
  for (const tag of record.tags) {
    for (const name of tagBeginnings(tag)) {
      if (!parentTags(tag).includes(name)) add('bar', name);
      else add(facets.has(facetOf('tag', name)) ? 'tagAndParent' : 'parentTag', name);
    }
  }
  for (const tag of record.bars ?? []) for (const name of [tag, ...tagBeginnings(tag)]) add('bar', name);
  for (const author of record.authors) add('author', author);
  if (record.series)
    facets.set(facetOf('series', record.series.name) + (record.series.part ?? ''), record.series.name);
  for (const { name } of record.columns ?? []) add('column', columnName(record.libraryId, name));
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
  'id, library_id, version, keys, place, title, main_words, authors, series, added_at, year, series_index, title_key, work_key, merit';

/** The values of `STAGED_COLUMNS`. With the book's number added, `place` is its rowid in the head. */
export function stagedRow(record: BookRecord): (string | number)[] {
  const title = headWords(record.title);
  const ownTitle = ownWords(title);
  return [
    record.id,
    record.libraryId,
    record.version,
    JSON.stringify(keysOfBook(record)),
    headPlace(ownTitle.split(' ').length, record.rating),
    title,
    mainWords(record.title),
    record.authors.map(headWords).join(BREAK),
    record.series ? headWords(record.series.name) : '',
    Math.round(record.addedAt) || 0,
    record.year ?? UNKNOWN_YEAR,
    record.series?.index ?? UNKNOWN_SERIES_INDEX,
    titleKey(ownTitle),
    workKey(record),
    meritOf(record),
  ];
}
