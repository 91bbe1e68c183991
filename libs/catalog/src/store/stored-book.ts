import type { Book } from '../book';
import type { BookFile, BookRecord } from '../book-record';
import { nameId, partOfSeries } from '../text/facets';

const BEST_FORMATS = ['epub', 'kepub', 'azw3', 'mobi', 'fb2', 'fb2.zip', 'pdf', 'cbz'];

/** A book's whole record, as `contents` keeps it. Everything else in the catalogue is derived from this. */
export interface StoredBook {
  /** A `Book`, in JSON: all that a list needs. */
  summary: string;
  /** The record's other fields, in JSON. */
  details: string;
  description: string;
}

function formatRank({ format }: BookFile): number {
  return BEST_FORMATS.includes(format) ? BEST_FORMATS.indexOf(format) : BEST_FORMATS.length;
}

export function toStored(record: BookRecord): StoredBook {
  const { id, libraryId, title, year, language, folder, cover, version, addedAt, ...rest } = record;
  const { authors, series, files, description, rating, ...details } = rest;
  const summary: Book = {
    ...{ id, libraryId, title, year, language, folder, cover, version, addedAt },
    authors: [...new Map(authors.map((name) => [nameId(name), name]))].map(([id, name]) => ({ id, name })),
    series: series && {
      id: nameId(series.name) + (series.part ?? ''),
      name: series.name,
      index: series.index,
    },
    ...(rating && { rating }),
    files: files.toSorted((a, b) => formatRank(a) - formatRank(b)),
  };
  return {
    summary: JSON.stringify(summary),
    details: JSON.stringify(details),
    description: description?.normalize('NFC') ?? '',
  };
}

/** The reverse of `toStored`, for a book that any release stored. `absent` stands in for fields added since. */
export function fromStored(stored: StoredBook, absent: Pick<BookRecord, 'rating'>): BookRecord {
  const { authors, series, ...summary } = JSON.parse(stored.summary) as Book;
  return {
    ...absent,
    ...summary,
    ...(JSON.parse(stored.details) as Pick<BookRecord, 'tags' | 'publisher' | 'identifiers'>),
    authors: authors.map(({ name }) => name),
    series: series && { name: series.name, index: series.index, part: partOfSeries(series.id) },
    description: stored.description || null,
  };
}
