import {
  type Filters,
  MAX_QUERY_LENGTH,
  type NameCount,
  type NamesQuery,
  type Page,
  type Scope,
} from '@anaquel/contracts';
import { Problem } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Book, BookDetails, BookQuery, BookResults, FullBook } from './book';
import { type NameKind, nameList, oneName, visibleBooks } from './browse/name-lists';
import { withScopedCounts } from './browse/scoped-names';
import { cursorAfterVolume } from './browse/sorted-order';
import { Libraries } from './libraries';
import { type Filter, filterCondition, narrowed, scopeFilter } from './search/filter';
import { findBooks } from './search/find-books';
import { affordable, termsExpression } from './search/match-expression';
import { parseQuery } from './search/parse-query';
import { SearchEvents } from './search/search-events';
import { BookSuccessors } from './state/book-successors';
import { HiddenBooks } from './state/hidden-books';
import { MissedSearches } from './state/missed-searches';
import { Popularity } from './state/popularity';
import { CatalogDatabase } from './store/catalog-database';
import { NOT_HIDDEN, type Snapshot } from './store/snapshot';
import { facetPrefix } from './text/facets';

const DEFAULT_LIMIT = 20;
const MAX_OFFSET = 1000;

/** Present books by id. `facets` and the other columns of `heads` are at hand. */
const BY_IDS =
  '(SELECT value AS id FROM json_each(?)) CROSS JOIN books USING (id) CROSS JOIN heads USING (num, id)';

function checked<Query extends BookQuery | (Partial<NamesQuery> & { offset?: number })>(
  query: Query,
): Query & { limit: number; offset: number } {
  if ((query.q?.length ?? 0) > MAX_QUERY_LENGTH) {
    throw new Problem(400, 'query-too-long', `A search can have at most ${MAX_QUERY_LENGTH} characters.`);
  }
  const offset = Math.max(Math.trunc(query.offset ?? 0) || 0, 0);
  if (offset > MAX_OFFSET)
    throw new Problem(400, 'offset-too-large', `Use a cursor past ${MAX_OFFSET} results.`);
  return { ...query, limit: query.limit ?? DEFAULT_LIMIT, offset };
}

/** Every read of the catalogue. None shows a book that is missing, hidden, out of scope or no longer served. */
@Injectable()
export class Catalog {
  constructor(
    private readonly database: CatalogDatabase,
    private readonly libraries: Libraries,
    private readonly hidden: HiddenBooks,
    private readonly popularity: Popularity,
    private readonly missed: MissedSearches,
    private readonly events: SearchEvents,
    private readonly successors: BookSuccessors,
  ) {}

  /** Searches or, without `q`, browses. */
  books(scope: Scope, asked: BookQuery): BookResults {
    const started = performance.now();
    const query = checked(asked);
    const typed = parseQuery(query.q ?? '');
    const { results, filtered } = this.read(scope, (catalog, visible) => {
      const filter = narrowed(catalog, visible, query, typed, this.libraries.all());
      const deliveries = (id: string): number => this.popularity.deliveries(id);
      return {
        results: findBooks(catalog, { ...query, typed, scope: visible, filter, deliveries }),
        filtered: filter.required.length > visible.required.length,
      };
    });
    if (typed.text && !query.cursor && query.offset === 0) {
      const found = results.items.length > 0;
      if (!found && !filtered) this.missed.record(typed.text);
      this.events.emit('searched', { milliseconds: performance.now() - started, found });
    }
    return results;
  }

  /** A book that was moved or merged answers to its old id too. */
  book(scope: Scope, id: string): FullBook | null {
    return this.inFull(scope, [id])[0] ?? this.inFull(scope, [this.successors.of(id) ?? ''])[0] ?? null;
  }

  /** Like `byIds`, with everything that is known of each book. */
  inFull(scope: Scope, ids: string[]): FullBook[] {
    type Row = Record<'summary' | 'details' | 'description', string>;
    return this.visibleRows<Row>(scope, ids, 'summary, details, description').map((row) =>
      Object.assign(JSON.parse(row.summary) as Book, JSON.parse(row.details) as BookDetails, {
        description: row.description || null,
      }),
    );
  }

  /** In the order given, without those that the scope does not see. */
  byIds(scope: Scope, ids: string[]): Book[] {
    return this.visibleRows<{ summary: string }>(scope, ids, 'summary').map(
      ({ summary }) => JSON.parse(summary) as Book,
    );
  }

  /** In reading order. */
  seriesBooks(scope: Scope, seriesId: string, limit: number): Book[] {
    return seriesId ? this.books(scope, { series: seriesId, limit }).items : [];
  }

  nextInSeries(scope: Scope, { series }: Book): Book | null {
    if (!series || series.index === null) return null;
    const [next] = this.books(scope, {
      series: series.id,
      limit: 1,
      cursor: cursorAfterVolume(series.index),
    }).items;
    return next && next.series?.index !== null ? next : null;
  }

  /** Which of these books a query finds as it was typed. */
  matching(scope: Scope, query: BookQuery, ids: string[]): string[] {
    const typed = parseQuery(checked(query).q ?? '');
    return this.read(scope, (catalog, visible) => {
      const filter = narrowed(catalog, visible, query, typed, this.libraries.all());
      const terms = affordable(catalog, typed.terms);
      const rowids = (column: string): string => `(SELECT ${column} FROM given)`;
      const matches = (index: string, column: string): string =>
        `${column} IN (SELECT rowid FROM ${index} WHERE ${index} MATCH ?
           AND rowid BETWEEN ${rowids(`min(${column})`)} AND ${rowids(`max(${column})`)})`;
      return catalog.column<string>(
        `WITH given AS MATERIALIZED (SELECT id, num, key FROM ${BY_IDS} WHERE id ${NOT_HIDDEN})
         SELECT id FROM given WHERE ${matches('body', 'num')} OR (? AND ${matches('head', 'key')})`,
        JSON.stringify(ids),
        termsExpression(catalog, terms, filter, 'body'),
        terms.length,
        termsExpression(catalog, terms, filter, 'head'),
      );
    });
  }

  async names(
    scope: Scope,
    kind: NameKind,
    asked: Partial<NamesQuery> & { offset?: number },
  ): Promise<Page<NameCount>> {
    const query = checked(asked);
    return withScopedCounts(
      (work) => this.read(scope, work),
      facetPrefix(kind),
      (catalog, counts) => nameList(catalog, counts, kind, query),
    );
  }

  name(scope: Scope, kind: NameKind, idOrName: string): NameCount | null {
    return this.read(scope, (catalog, visible) => oneName(catalog, visible, kind, idOrName));
  }

  filters(scope: Scope): Filters {
    return this.read(scope, (catalog, visible) => {
      const values = (kind: 'language' | 'format' | 'library'): string[] =>
        catalog
          .allOf(kind)
          .filter((value) => visibleBooks(catalog, visible, value, 1) > 0)
          .map(({ name }) => name);
      const ids = values('library');
      const libraries = this.libraries.all().filter(({ id }) => ids.includes(id));
      return {
        languages: values('language'),
        formats: values('format'),
        libraries: libraries.map(({ id, name }) => ({ id, name })),
      };
    });
  }

  /** Present books by library id, hidden ones too. */
  counts(): Map<string, number> {
    return this.database.read(
      this.hidden.ids(),
      (catalog) => new Map(catalog.allOf('library').map(({ name, books }) => [name, books])),
    );
  }

  /** For the admin's list of hidden books. */
  titleEvenIfHidden(id: string): string | null {
    const source = "SELECT summary ->> 'title' FROM books JOIN contents USING (num) WHERE id = ?";
    return this.database.read(this.hidden.ids(), (catalog) => catalog.value<string>(source, id) ?? null);
  }

  private visibleRows<Row>(scope: Scope, ids: string[], columns: string): Row[] {
    return this.read(scope, (catalog, visible) => {
      const { sql, values } = filterCondition(visible);
      return catalog.rows<Row>(
        `SELECT ${columns} FROM ${BY_IDS} CROSS JOIN contents USING (num) WHERE id ${NOT_HIDDEN} AND ${sql}`,
        JSON.stringify(ids),
        ...values,
      );
    });
  }

  private read<Result>(scope: Scope, work: (catalog: Snapshot, visible: Filter) => Result): Result {
    return this.database.read(this.hidden.ids(), (catalog) =>
      work(catalog, scopeFilter(catalog, scope, this.libraries.all())),
    );
  }
}
