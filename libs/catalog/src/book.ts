import type { BookPage, BooksQuery, NamesQuery, Page, Snippet } from '@anaquel/contracts';
import type { BookMetadata, BookRecord } from './book-record';

export interface Named {
  id: string;
  name: string;
}

/** A book as lists show it. Its files come best format first. */
export interface Book extends Pick<
  BookRecord,
  'id' | 'libraryId' | 'title' | 'year' | 'language' | 'folder' | 'files' | 'cover' | 'version' | 'addedAt'
> {
  authors: Named[];
  series: (Named & { index: number | null }) | null;
  /** From 1 to 10. */
  rating?: number;
  /** In a list of works: how many editions of it the caller sees. */
  editions?: number;
  snippet?: Snippet;
}

export type BookDetails = Pick<
  BookMetadata,
  'tags' | 'publisher' | 'identifiers' | 'otherLanguages' | 'columns'
>;

/** `columns` has only those that the owner shows. */
export type FullBook = Book &
  BookDetails &
  Pick<BookMetadata, 'description'> &
  Required<Pick<BookMetadata, 'columns'>> & { languages: string[] };

/** What makes one edition suit a reader better than another. A `Caller` is one. */
export interface ReadingPreferences {
  readingLanguages?: string[];
  preferredFormat: string | null;
  locale: string;
}

export interface BookQuery extends Partial<BooksQuery> {
  /** Skips results: it serves page numbers where there is no room for a cursor. */
  offset?: number;
  /** The reader who typed `q`, so that their keystrokes count as one search. It is never stored. */
  asker?: number;
  preferences?: ReadingPreferences;
}

export type NameQuery = Partial<NamesQuery> & Pick<BookQuery, 'offset' | 'preferences'>;

export type BookResults = Page<Book> & Omit<BookPage, 'items'>;
