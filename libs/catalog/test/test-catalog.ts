import { join } from 'node:path';
import { type Page, WHOLE_CATALOG } from '@anaquel/contracts';
import { tempFolder } from '@anaquel/fixtures';
import { DataFolder, StateDatabase } from '@anaquel/platform';
import {
  BookBatch,
  type BookRecord,
  BookSuccessors,
  Catalog,
  CatalogDatabase,
  catalogSchema,
  CatalogWriter,
  Curation,
  HiddenBooks,
  Libraries,
  MissedSearches,
  Popularity,
  SearchEvents,
  ShownColumns,
} from '../src';

let made = 0;

export function record(title: string, more: Partial<BookRecord> = {}): BookRecord {
  made++;
  return {
    ...{ id: `b${made}`, libraryId: 'main', title, authors: [], series: null, tags: [], publisher: null },
    ...{
      language: null,
      year: null,
      description: null,
      identifiers: {},
      rating: null,
      folder: '',
      cover: null,
    },
    ...{ files: [{ format: 'epub', name: 'book.epub', size: 1, version: '1' }], addedAt: made, version: '1' },
    ...more,
  };
}

export async function openCatalog(records: BookRecord[] = []) {
  const temp = tempFolder();
  const folder = new DataFolder({ DATA_DIR: temp.path });
  const state = await StateDatabase.open(folder, [catalogSchema]);
  const database = await CatalogDatabase.open(folder);
  const libraries = new Libraries();
  libraries.replace(
    ['main', 'other'].map((id) => ({ id, name: `The ${id} shelf`, root: '/', state: 'online' })),
  );
  const [hidden, popularity, missed] = [
    new HiddenBooks(state),
    new Popularity(state),
    new MissedSearches(state),
  ];
  const columns = new ShownColumns(state);
  const catalog = new Catalog(
    database,
    libraries,
    hidden,
    popularity,
    missed,
    new SearchEvents(),
    new BookSuccessors(state),
    columns,
  );
  const writer = new CatalogWriter(database.file);
  write(writer, records);
  writer.finish();
  return {
    ...{ folder, database, libraries, hidden, popularity, missed, columns, catalog, writer },
    curation: new Curation(database, catalog, libraries, hidden, columns),
    titles: (q: string, more = {}, scope = WHOLE_CATALOG) =>
      catalog.books(scope, { q, ...more }).items.map(({ title }) => title),
    /** Follows the cursors to the end. */
    async all<Item>(page: (cursor?: string) => Page<Item> | Promise<Page<Item>>) {
      const items: Item[] = [];
      for (let next = await page(); ; next = await page(next.nextCursor)) {
        items.push(...next.items);
        if (!next.nextCursor) return items;
      }
    },
    async close() {
      missed.onModuleDestroy();
      writer.close();
      await database.onApplicationShutdown();
      await state.close();
      temp.remove();
    },
  };
}

export type TestCatalog = Awaited<ReturnType<typeof openCatalog>>;

export function write(writer: CatalogWriter, records: BookRecord[]) {
  const temp = tempFolder();
  try {
    const batch = new BookBatch(join(temp.path, 'batch.db'));
    for (const book of records) batch.add(book);
    writer.write(batch.close());
  } finally {
    temp.remove();
  }
}
