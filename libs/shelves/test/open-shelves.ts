import { join } from 'node:path';
import {
  BookBatch,
  type BookRecord,
  CatalogDatabase,
  CatalogModule,
  catalogSchema,
  CatalogWriter,
  Libraries,
} from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { DeliveryEvents } from '@anaquel/delivery';
import { tempFolder } from '@anaquel/fixtures';
import { type Caller, parseSettings, PlatformModule } from '@anaquel/platform';
import { Test } from '@nestjs/testing';
import { onTestFinished } from 'vitest';
import { BookMarks, Favorites, Follows, History, Readings, shelvesSchema } from '../src';
import { FollowNews } from '../src/follows/follow-news';
import { HomeShelves } from '../src/home/home-shelves';
import { ShelfStore } from '../src/shelf-store';

export function reader(more: Partial<Caller> = {}): Caller {
  return {
    ...{ readerId: 1, chatId: 1, credentialId: 'test', role: 'reader', scope: WHOLE_CATALOG, locale: 'en' },
    ...{ preferredFormat: null, readingLanguages: [], dailyQuota: null, mayAddBooks: false },
    ...more,
  } as Caller;
}

let added = 0;

/** Its id is its title without spaces. */
export function book(title: string, author: string, more: Partial<BookRecord> = {}): BookRecord {
  return {
    ...{
      id: title.replace(/\W/g, ''),
      libraryId: 'main',
      title,
      authors: [author],
      series: null,
      tags: [],
      publisher: null,
    },
    ...{
      language: 'en',
      year: null,
      description: null,
      identifiers: {},
      rating: null,
      folder: '',
      cover: null,
    },
    ...{
      files: [{ format: 'epub', name: 'book.epub', size: 1, version: '1' }],
      addedAt: ++added,
      version: '1',
    },
    ...more,
  };
}

/** The shelves on a real state.db and catalog.db. */
export async function openShelves(books: BookRecord[]) {
  const folder = tempFolder();
  const module = await Test.createTestingModule({
    imports: [
      PlatformModule.forRoot(parseSettings({ DATA_DIR: folder.path }), [catalogSchema, shelvesSchema]),
      CatalogModule,
    ],
    providers: [
      DeliveryEvents,
      Favorites,
      FollowNews,
      Follows,
      History,
      HomeShelves,
      BookMarks,
      Readings,
      ShelfStore,
    ],
  }).compile();
  module.get(Libraries).replace([{ id: 'main', name: 'Books', root: '/', state: 'online' }]);
  const writer = new CatalogWriter(module.get(CatalogDatabase).file);
  onTestFinished(async () => {
    writer.close();
    await module.close();
    folder.remove();
  });
  function add(records: BookRecord[]) {
    const batch = new BookBatch(join(folder.path, 'batch.db'));
    for (const record of records) batch.add(record);
    writer.write(batch.close());
    writer.finish();
  }
  add(books);
  return {
    module,
    add,
    receive: (bookId: string, format = 'epub', readerId = 1) =>
      module.get(DeliveryEvents).emit('delivered', { readerId, bookId, format, via: 'download' }),
    home: (caller = reader()) =>
      Object.fromEntries(
        module
          .get(HomeShelves)
          .for(caller)
          .map(({ kind, books }) => [kind, books.map(({ title }) => title)]),
      ),
  };
}
