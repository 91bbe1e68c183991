import { type BookMetadata, type BookRecord, UNKNOWN_TAGS } from '@anaquel/catalog';
import { normalizeDescription } from './description';
import { normalizeIdentifiers } from './identifiers';
import { normalizeLanguage } from './language';
import { cleanLine, shorten } from './text';
import { isUnknown } from './unknown';
import { normalizeYear } from './year';

const MAX_TITLE_LENGTH = 1000;
const MAX_NAME_LENGTH = 300;
const MAX_AUTHORS = 200;
const MAX_TAGS = 5000;
const MAX_LANGUAGES = 10;
const MAX_COLUMN_LENGTH = 2000;
const MAX_SERIES_INDEX = 1e9;

/** A book's fields as its source wrote them. */
export interface RawMetadata {
  title?: string | null;
  authors?: string[] | null;
  authorSorts?: [name: string, sort: string | undefined][] | null;
  series?: string | null;
  seriesIndex?: string | number | null;
  tags?: string[] | null;
  publisher?: string | null;
  language?: string | null;
  otherLanguages?: string[] | null;
  date?: string | null;
  /** HTML or plain text. */
  description?: string | null;
  /** The scheme is empty when the source names none. */
  identifiers?: [scheme: string, value: string][] | null;
  /** From 0 to 10. */
  rating?: string | number | null;
  /** HTML or plain text. */
  columns?: [heading: string, value: string | null][] | null;
}

function distinctNames(names: string[] | null | undefined, limit: number): string[] {
  const kept: string[] = [];
  const seen = new Set<string>();
  for (const text of names ?? []) {
    const name = cleanLine(text, MAX_NAME_LENGTH);
    if (name && seen.size < seen.add(name.toLowerCase()).size && kept.push(name) === limit) break;
  }
  return kept;
}

/** Accepts a decimal comma. */
function numberUpTo(value: string | number | null | undefined, max: number): number | null {
  if (typeof value === 'string') {
    return /^\s*-?\d+(?:[.,]\d*)?\s*$/.test(value) ? numberUpTo(Number(value.replace(',', '.')), max) : null;
  }
  return typeof value === 'number' && Math.abs(value) <= max ? value : null;
}

function authorSortsOf({ authorSorts }: RawMetadata): Pick<BookMetadata, 'authorSorts'> {
  const sorts = (authorSorts ?? [])
    .slice(0, MAX_AUTHORS)
    .map((pair) => pair.map((name) => cleanLine(name, MAX_NAME_LENGTH)))
    .filter((pair): pair is [string, string] => pair.length === 2 && pair.every(Boolean));
  return sorts.length > 0 ? { authorSorts: Object.fromEntries(sorts) } : {};
}

function languagesIn(raw: RawMetadata): Pick<BookMetadata, 'language' | 'otherLanguages'> {
  const given = [raw.language, ...(raw.otherLanguages ?? [])].slice(0, MAX_LANGUAGES);
  const [language = null, ...otherLanguages] = new Set(
    given.flatMap((text) => normalizeLanguage(text) ?? []),
  );
  return otherLanguages.length > 0 ? { language, otherLanguages } : { language };
}

function columnsOf(raw: RawMetadata): Pick<BookMetadata, 'columns'> {
  const columns = (raw.columns ?? []).flatMap(([heading, source]) => {
    const [name, value] = [cleanLine(heading, MAX_NAME_LENGTH), normalizeDescription(source)];
    return name && value ? { name, value: shorten(value, MAX_COLUMN_LENGTH) } : [];
  });
  return columns.length > 0 ? { columns } : {};
}

/** A field that makes no sense is dropped; the book stays. */
export function normalizeMetadata(
  raw: RawMetadata,
  fallbackTitle: string,
): BookMetadata & Pick<BookRecord, 'bars'> {
  const series = cleanLine(raw.series, MAX_NAME_LENGTH);
  const tags = distinctNames(raw.tags, MAX_TAGS);
  const rating = Math.round(numberUpTo(raw.rating, 10) ?? 0);
  return {
    title: cleanLine(raw.title, MAX_TITLE_LENGTH) ?? cleanLine(fallbackTitle, MAX_TITLE_LENGTH) ?? '?',
    authors: distinctNames(raw.authors, MAX_AUTHORS).filter((name) => !isUnknown(name)),
    series: series ? { name: series, index: numberUpTo(raw.seriesIndex, MAX_SERIES_INDEX) } : null,
    tags,
    // Any of those left out could be a barred one.
    ...(tags.length === MAX_TAGS && { bars: [UNKNOWN_TAGS] }),
    publisher: cleanLine(raw.publisher, MAX_NAME_LENGTH),
    ...languagesIn(raw),
    ...authorSortsOf(raw),
    ...columnsOf(raw),
    year: normalizeYear(raw.date),
    description: normalizeDescription(raw.description),
    identifiers: normalizeIdentifiers(raw.identifiers ?? []),
    // Calibre stores "not rated" as 0.
    rating: rating > 0 ? rating : null,
  };
}
