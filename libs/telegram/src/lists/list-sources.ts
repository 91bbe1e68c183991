import { Injectable } from '@nestjs/common';
import { CuratedPages } from '../curated-lists/curated-pages';
import { ReadingLists } from '../reading/reading-lists';
import { BookLists } from './book-lists';
import type { ListKind, ListSource } from './list';
import { NameLists } from './name-lists';
import { ShelfLists } from './shelf-lists';

/** A name takes one line, where a book takes four. */
const NAMES = { pageSize: 8 };
const PERSONAL = { isPersonal: true };

/** Where each kind of list is read. A new kind takes a line here and a letter in `LIST_CODES`. */
@Injectable()
export class ListSources {
  readonly byKind: Record<ListKind, ListSource>;

  constructor(
    books: BookLists,
    names: NameLists,
    shelves: ShelfLists,
    reading: ReadingLists,
    curated: CuratedPages,
  ) {
    this.byKind = {
      search: { read: (ctx, request) => books.search(ctx, request) },
      author: { read: (ctx, request) => books.author(ctx, request) },
      series: { read: (ctx, request) => books.series(ctx, request) },
      tag: { read: (ctx, request) => books.tag(ctx, request) },
      new: { read: (ctx, request) => books.library(ctx, 'new', request) },
      best: { read: (ctx, request) => books.library(ctx, 'best', request) },
      editions: { read: (ctx, request) => books.editions(ctx, request) },
      similar: { read: (ctx, request) => books.similar(ctx, request) },
      favorites: { ...PERSONAL, read: (ctx, request) => shelves.favorites(ctx, request) },
      history: { ...PERSONAL, read: (ctx, request) => shelves.history(ctx, request) },
      shelf: { ...PERSONAL, read: (ctx, request) => reading.shelf(ctx, request) },
      curated: { read: (ctx, request) => curated.one(ctx, request) },
      curatedNames: { ...NAMES, read: (ctx, request) => curated.all(ctx, request) },
      authorNames: { ...NAMES, read: (ctx, request) => names.matching(ctx, 'author', request) },
      seriesNames: { ...NAMES, read: (ctx, request) => names.matching(ctx, 'series', request) },
      tagNames: { ...NAMES, read: (ctx, request) => names.matching(ctx, 'tag', request) },
      seriesOfAuthor: { ...NAMES, read: (ctx, request) => names.seriesOfAuthor(ctx, request) },
      subtags: { ...NAMES, read: (ctx, request) => names.subtags(ctx, request) },
    };
  }
}
