import type { BooksQuery, Page, Snippet } from '@anaquel/contracts';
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

/** `offset` skips results: it serves page numbers where there is no room for a cursor. */
export type BookQuery = Partial<BooksQuery> & { offset?: number };

export interface BookResults extends Page<Book> {
  correctedQuery?: string;
}
