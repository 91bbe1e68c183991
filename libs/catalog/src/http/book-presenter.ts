import { hash } from 'node:crypto';
import type { BookDetail, BookItem, BookPage } from '@anaquel/contracts';
import { offersOf } from '@anaquel/files';
import { type Identity, UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Book, BookResults, FullBook } from '../book';

/** Books as the HTTP API shows them to one reader: no paths, and a signed cover URL. */
@Injectable()
export class BookPresenter {
  constructor(private readonly signer: UrlSigner) {}

  item(book: Book, caller: Identity): BookItem {
    const { id, title, authors, series, year, language, snippet } = book;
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
    if (snippet) item.snippet = snippet;
    return item;
  }

  detail(book: FullBook, caller: Identity): BookDetail {
    const { description, tags, publisher, identifiers } = book;
    const conversions = offersOf(book).flatMap(({ format, converted }) => (converted ? [format] : []));
    return { ...this.item(book, caller), conversions, description, tags, publisher, identifiers };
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
