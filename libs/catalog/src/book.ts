import type { BookPage, BooksQuery, Page, Snippet } from '@anaquel/contracts';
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
  snippet?: Snippet;
}

export type BookDetails = Pick<BookMetadata, 'tags' | 'publisher' | 'identifiers'>;

export type FullBook = Book & BookDetails & Pick<BookMetadata, 'description'>;

export interface BookQuery extends Partial<BooksQuery> {
  /** Skips results: it serves page numbers where there is no room for a cursor. */
  offset?: number;
  /** The reader who typed `q`, so that their keystrokes count as one search. It is never stored. */
  asker?: number;
}

export type BookResults = Page<Book> & Omit<BookPage, 'items'>;
