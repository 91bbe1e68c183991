import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import type {
  BookItem,
  BookPage,
  BooksQuery,
  Filters,
  NameCount,
  NamesQuery,
  Page,
  Scope,
  Snippet,
} from '@anaquel/contracts';
import { DataFolder, positionOfCursor, UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type Database from 'better-sqlite3';
import type { BookRecord } from '../book-record';
import { Libraries } from '../libraries';
import { fold, nameId, openStore } from './store';

export interface Named {
  id: string;
  name: string;
}
export interface FullBook extends Omit<BookRecord, 'authors' | 'series'> {
  authors: Named[];
  series: (Named & { index: number | null }) | null;
  snippet?: Snippet;
}
export type Book = Omit<FullBook, 'description' | 'tags' | 'publisher' | 'identifiers' | 'rating'>;
export type BookQuery = Partial<BooksQuery> & { offset?: number };
type Kind = 'author' | 'series' | 'tag';

const named = (name: string): Named => ({ id: nameId(name), name });
const namesOf = (book: FullBook, kind: Kind): Named[] =>
  kind === 'author' ? book.authors : kind === 'tag' ? book.tags.map(named) : book.series ? [book.series] : [];
const isNamed = ({ id }: Named, key: string): boolean => id === key || id === nameId(key);
const hasWords = (text: string, q = ''): boolean =>
  fold(q)
    .split(' ')
    .every((word) => ` ${fold(text)}`.includes(` ${word}`));

function paged<Item>(
  items: Item[],
  { limit = 20, cursor, offset }: Pick<BookQuery, 'limit' | 'cursor' | 'offset'>,
): Page<Item> {
  const start = positionOfCursor(cursor) ?? offset ?? 0;
  return {
    items: items.slice(start, start + limit),
    nextCursor: items.length > start + limit ? String(start + limit) : null,
  };
}

@Injectable()
export class CatalogDatabase extends EventEmitter<{ damaged: [] }> {
  readonly file: string;
  sql: Database.Database;

  constructor(folder: DataFolder) {
    super();
    this.file = folder.path('catalog.db');
    this.sql = openStore(this.file);
  }

  reset(): Promise<void> {
    this.sql.close();
    rmSync(this.file);
    this.sql = openStore(this.file);
    return Promise.resolve();
  }
}

/** Answers by reading every book, which suits small libraries only. */
@Injectable()
export class Catalog {
  constructor(
    private readonly database: CatalogDatabase,
    private readonly libraries: Libraries,
  ) {}

  books(scope: Scope, query: BookQuery): Page<Book> & { correctedQuery?: string } {
    const sort = query.sort ?? (query.series ? 'series' : query.q ? 'relevance' : 'newest');
    const rank = (book: FullBook): number =>
      ({
        relevance: hasWords(book.title, query.q) ? book.title.length : 1e6,
        newest: -book.addedAt,
        title: 0,
        year: -(book.year ?? 0),
        random: Math.random(),
        series: book.series?.index ?? 0,
      })[sort];
    return paged(
      this.matches(this.visible(scope), query).sort(
        (a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title),
      ),
      query,
    );
  }

  book(scope: Scope, id: string): FullBook | null {
    return this.visible(scope, id)[0] ?? null;
  }

  byIds(scope: Scope, ids: string[]): Book[] {
    return ids.flatMap((id) => this.visible(scope, id));
  }

  seriesBooks(scope: Scope, series: string, limit: number): Book[] {
    return this.books(scope, { series, limit }).items;
  }

  nextInSeries(scope: Scope, book: Book): Book | null {
    const books = book.series ? this.seriesBooks(scope, book.series.id, Infinity) : [];
    return books[books.findIndex(({ id }) => id === book.id) + 1] ?? null;
  }

  matching(scope: Scope, query: BookQuery, ids: string[]): string[] {
    return this.matches(
      ids.flatMap((id) => this.visible(scope, id)),
      query,
    ).map(({ id }) => id);
  }

  names(scope: Scope, kind: Kind, query: Partial<NamesQuery> & { offset?: number }): Page<NameCount> {
    const counts = new Map<string, NameCount>();
    for (const { id, name } of this.visible(scope).flatMap((book) => namesOf(book, kind))) {
      if (hasWords(name, query.q)) counts.set(id, { id, name, books: (counts.get(id)?.books ?? 0) + 1 });
    }
    const sorted = [...counts.values()].sort(
      (a, b) => (query.sort === 'books' ? b.books - a.books : 0) || a.name.localeCompare(b.name),
    );
    return paged(sorted, query);
  }

  name(scope: Scope, kind: Kind, key: string): NameCount | null {
    return this.names(scope, kind, { limit: Infinity }).items.find((name) => isNamed(name, key)) ?? null;
  }

  filters(scope: Scope): Filters {
    const books = this.visible(scope);
    return {
      languages: [...new Set(books.flatMap((book) => book.language ?? []))],
      formats: [...new Set(books.flatMap((book) => book.files.map(({ format }) => format)))],
      libraries: this.libraries
        .all()
        .filter(({ id }) => books.some((book) => book.libraryId === id))
        .map(({ id, name }) => ({ id, name })),
    };
  }

  counts(): Map<string, number> {
    return new Map(
      this.database.sql
        .prepare<[], [string, number]>('SELECT library, count(*) FROM books WHERE NOT missing GROUP BY 1')
        .raw()
        .all(),
    );
  }

  private matches(books: FullBook[], query: BookQuery): FullBook[] {
    const text = (book: FullBook): string =>
      [
        book.title,
        book.series?.name,
        book.description,
        ...book.tags,
        ...book.authors.map(({ name }) => name),
      ].join(' ');
    return books.filter(
      (book) =>
        hasWords(text(book), query.q) &&
        (['author', 'series', 'tag'] as const).every(
          (kind) => !query[kind] || namesOf(book, kind).some((name) => isNamed(name, query[kind] ?? '')),
        ) &&
        (!query.language || book.language === query.language) &&
        (!query.library || book.libraryId === query.library) &&
        (!query.format || book.files.some(({ format }) => format === query.format)),
    );
  }

  private visible({ libraries, allowedTags, barredTags }: Scope, id?: string): FullBook[] {
    const select = `SELECT record FROM books WHERE NOT missing ${id === undefined ? '' : 'AND id = ?'}`;
    const has = (book: BookRecord, tags: string[]): boolean =>
      book.tags.some((tag) => tags.map(nameId).includes(nameId(tag)));
    return this.database.sql
      .prepare<string[], string>(select)
      .pluck()
      .all(...(id === undefined ? [] : [id]))
      .map((text) => JSON.parse(text) as BookRecord)
      .filter((book) => this.libraries.get(book.libraryId) && (libraries?.includes(book.libraryId) ?? true))
      .filter((book) => (!allowedTags || has(book, allowedTags)) && !has(book, barredTags))
      .map((book) => ({
        ...book,
        authors: book.authors.map(named),
        series: book.series && { ...named(book.series.name), index: book.series.index },
      }));
  }
}

@Injectable()
export class BookPresenter {
  constructor(private readonly signer: UrlSigner) {}

  item(
    { id, title, authors, series, year, language, files, cover, version }: Book,
    readerId: number,
  ): BookItem {
    const coverUrl =
      cover && `${this.signer.signDaily(`/api/books/${id}/cover`, readerId)}&v=${nameId(version)}`;
    return {
      id,
      title,
      authors,
      series,
      year,
      language,
      formats: files.map(({ format, size }) => ({ format, size })),
      coverUrl,
    };
  }

  page(page: Page<Book>, readerId: number): BookPage {
    return { ...page, items: page.items.map((book) => this.item(book, readerId)) };
  }
}

@Injectable()
export class Popularity {
  private readonly counts = new Map<string, number>();

  record(bookId: string): void {
    this.counts.set(bookId, (this.counts.get(bookId) ?? 0) + 1);
  }

  top(limit: number): string[] {
    return [...this.counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, limit)
      .map(([id]) => id);
  }
}
