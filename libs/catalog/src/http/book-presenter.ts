import { hash } from 'node:crypto';
import type { BookDetail, BookItem, BookPage, Edition } from '@anaquel/contracts';
import { offersOf } from '@anaquel/files';
import { type Identity, UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Book, BookResults, FullBook } from '../book';

/** Books as the HTTP API shows them to one reader: no paths, and a signed cover URL. */
@Injectable()
export class BookPresenter {
  constructor(private readonly signer: UrlSigner) {}

  item(book: Book, caller: Identity): BookItem {
    const { id, title, authors, series, year, language, rating, editions, snippet } = book;
    const formats = book.files.map(({ format, size }) => ({ format, size }));
    const item: BookItem = {
      id,
      title,
      authors,
      series,
      year,
      language,
      formats,
      coverUrl: this.coverUrl(book, caller),
    };
    if (rating) item.rating = rating;
    if (editions) item.editions = editions;
    if (snippet) item.snippet = snippet;
    return item;
  }

  edition(book: FullBook, caller: Identity): Edition {
    return { ...this.item(book, caller), publisher: book.publisher };
  }

  detail(book: FullBook, editions: number, caller: Identity): BookDetail {
    const { description, tags, identifiers, languages, columns } = book;
    const conversions = offersOf(book).flatMap(({ format, converted }) => (converted ? [format] : []));
    return {
      ...this.edition(book, caller),
      conversions,
      description,
      tags,
      identifiers,
      editions,
      languages,
      columns,
    };
  }

  page(results: BookResults, caller: Identity): BookPage {
    return { ...results, items: results.items.map((book) => this.item(book, caller)) };
  }

  /** `v` makes browsers fetch the cover again when the book changes. */
  private coverUrl({ id, cover, version }: Book, caller: Identity): string | null {
    return (
      cover &&
      `${this.signer.signDaily(`/api/books/${id}/cover`, caller)}&v=${hash('sha1', version).slice(0, 6)}`
    );
  }
}
