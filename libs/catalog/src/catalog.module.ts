import { DataFolder } from '@anaquel/platform';
import { Module } from '@nestjs/common';
import { Catalog } from './catalog';
import { Curation } from './curation';
import { BookPresenter } from './http/book-presenter';
import { BooksController } from './http/books.controller';
import { namesControllers } from './http/names.controller';
import { RevisionController } from './http/revision.controller';
import { Libraries } from './libraries';
import { SearchEvents } from './search/search-events';
import { BookSuccessors } from './state/book-successors';
import { HiddenBooks } from './state/hidden-books';
import { MissedSearches } from './state/missed-searches';
import { Popularity } from './state/popularity';
import { ShownColumns } from './state/shown-columns';
import { CatalogDatabase } from './store/catalog-database';

const providers = [
  {
    provide: CatalogDatabase,
    inject: [DataFolder],
    useFactory: (folder: DataFolder) => CatalogDatabase.open(folder),
  },
  BookPresenter,
  BookSuccessors,
  Catalog,
  Curation,
  HiddenBooks,
  Libraries,
  MissedSearches,
  Popularity,
  SearchEvents,
  ShownColumns,
];

@Module({
  controllers: [BooksController, RevisionController, ...namesControllers],
  providers,
  exports: providers,
})
export class CatalogModule {}
