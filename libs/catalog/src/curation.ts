import { type CustomColumn, type Page, type PageQuery, WHOLE_CATALOG } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';
import { Catalog } from './catalog';
import { Libraries } from './libraries';
import { HiddenBooks } from './state/hidden-books';
import { ShownColumns } from './state/shown-columns';
import { CatalogDatabase } from './store/catalog-database';
import { columnName, idOfFacet } from './text/facets';
import { type Duplicates, duplicatesPage, worksAfter } from './works/duplicates';

/** What an admin reads in order to tidy the catalogue. It keeps to no scope. */
@Injectable()
export class Curation {
  constructor(
    private readonly database: CatalogDatabase,
    private readonly catalog: Catalog,
    private readonly libraries: Libraries,
    private readonly hidden: HiddenBooks,
    private readonly shownColumns: ShownColumns,
  ) {}

  duplicates(query: PageQuery): Page<Duplicates> {
    const works = this.database.read(this.hidden.ids(), (catalog) => worksAfter(catalog, query.cursor));
    return duplicatesPage(works, query.limit, (ids) => this.catalog.inFull(WHOLE_CATALOG, ids));
  }

  /** The custom columns in which some book has a value. */
  customColumns(): CustomColumn[] {
    const columns = this.database.read(this.hidden.ids(), (catalog) => catalog.allOf('column'));
    return columns.flatMap(({ facet, name, books }) => {
      const library = this.libraries.all().find(({ id }) => name.startsWith(columnName(id, '')));
      if (!library) return [];
      const id = idOfFacet(facet);
      const heading = name.slice(columnName(library.id, '').length);
      return { id, name: heading, library: library.name, books, shown: this.shownColumns.ids().includes(id) };
    });
  }
}
