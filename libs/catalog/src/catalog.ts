import {
  ALL_LANGUAGES,
  type Filters,
  MAX_QUERY_LENGTH,
  type NameCount,
  type Page,
  type Scope,
  WHOLE_CATALOG,
} from '@anaquel/contracts';
import { isRefusal, Refusal } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type {
  Book,
  BookDetails,
  BookQuery,
  BookResults,
  FullBook,
  NameQuery,
  ReadingPreferences,
} from './book';
import { languagesOf } from './book-record';
import { countings, nameCounts } from './browse/name-counts';
import { nameList } from './browse/name-lists';
import { type NameKind, oneName, visibleBooks } from './browse/one-name';
import { inReadingLanguages, isReadBy } from './browse/reading-languages';
import { firstVolume, inOneLanguage, languagesAfter } from './browse/series';
import { similarBooks } from './browse/similar-books';
import { cursorAfterVolume, cursorBeforeVolume } from './browse/sorted-order';
import { Libraries } from './libraries';
import { Candidates } from './search/candidates';
import { type Filter, filterCondition, narrowed, passesEverything, scopeFilter } from './search/filter';
import { findBooks, isFound } from './search/find-books';
import { type ParsedQuery, parseQuery } from './search/parse-query';
import { understand } from './search/question';
import { SearchEvents } from './search/search-events';
import { sureMatches } from './search/sure-matches';
import { BookSuccessors } from './state/book-successors';
import { HiddenBooks } from './state/hidden-books';
import { MissedSearches } from './state/missed-searches';
import { Popularity } from './state/popularity';
import { ShownColumns } from './state/shown-columns';
import { CatalogDatabase } from './store/catalog-database';
import { NOT_HIDDEN, type Snapshot } from './store/snapshot';
import { columnName, nameId } from './text/facets';
import { Works } from './works/works';

const DEFAULT_LIMIT = 20;
const MAX_OFFSET = 1000;
/** How many books of a series are read for each volume wanted, since a volume may be there in several languages. */
const BOOKS_PER_VOLUME = 4;
const BOOKS_AFTER_VOLUME = 30;

/** Present books by id. `facets` and the other columns of `heads` are at hand. */
const BY_IDS =
  '(SELECT value AS id FROM json_each(?)) CROSS JOIN books USING (id) CROSS JOIN heads USING (num, id)';
const WITH_CONTENTS = `${BY_IDS} CROSS JOIN contents USING (num)`;

function checked<Query extends BookQuery | NameQuery>(
  query: Query,
): Query & { limit: number; offset: number } {
  if ((query.q?.length ?? 0) > MAX_QUERY_LENGTH) {
    throw new Refusal(
      'invalid',
      'query-too-long',
      `A search can have at most ${MAX_QUERY_LENGTH} characters.`,
    );
  }
  const offset = Math.max(Math.trunc(query.offset ?? 0) || 0, 0);
  if (offset > MAX_OFFSET)
    throw new Refusal('invalid', 'offset-too-large', `Use a cursor past ${MAX_OFFSET} results.`);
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
    private readonly shownColumns: ShownColumns,
  ) {}

  /** Searches or, without `q`, browses. */
  books(scope: Scope, asked: BookQuery): BookResults {
    const started = performance.now();
    const query = checked(asked);
    const typed = parseQuery(query.q ?? '');
    const { results, filtered } = this.read(scope, (catalog, visible) => {
      const asked = narrowed(catalog, visible, query, typed, this.libraries.all());
      const filter = typed.text ? asked : inReadingLanguages(catalog, asked, query);
      const works = query.group && new Works(catalog, visible, query.preferences);
      const results = findBooks(catalog, {
        ...{ ...query, typed, scope: visible, filter, works },
        cursor: query.cursor ?? (query.from === undefined ? undefined : cursorBeforeVolume(query.from)),
        languages: query.preferences?.readingLanguages ?? [],
        deliveries: (id) => this.popularity.deliveries(id),
      });
      const ranked = typed.terms.length > 0 && (query.sort ?? 'relevance') === 'relevance';
      if (works)
        results.items = works.present(results.items, ranked ? { text: typed.text, filter } : undefined);
      if (filter !== asked) results.keptToLanguages = true;
      return { results, filtered: filter.required.length > visible.required.length };
    });
    if (typed.text && !query.cursor && query.offset === 0 && !query.refresh) {
      this.events.emit('searched', { milliseconds: performance.now() - started, found: !results.unsure });
      const miss = results.unsure && { query: results.wanted!, isLacking: () => this.lacks(typed) };
      if (!filtered) this.missed.note(typed.text, miss ?? null, query.asker);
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
    return this.visibleRows<Row>(scope, ids, 'summary, details, description').map((row) => {
      const book = Object.assign(JSON.parse(row.summary) as Book, JSON.parse(row.details) as BookDetails);
      const isShown = (heading: string): boolean =>
        this.shownColumns.ids().includes(nameId(columnName(book.libraryId, heading)));
      return Object.assign(book, {
        description: row.description || null,
        languages: languagesOf(book),
        columns: book.columns?.filter(({ name }) => isShown(name)) ?? [],
      });
    });
  }

  /** Like `byIds`, with each work once, and in the reader's languages. */
  worksOf(scope: Scope, ids: string[], preferences: ReadingPreferences): Book[] {
    const books = this.byIds(scope, ids).filter((book) => isReadBy(book, preferences));
    return this.read(scope, (catalog, visible) => {
      const works = new Works(catalog, visible, preferences);
      return works.present(works.oneEach(books));
    });
  }

  /** The other editions of a book's work, the one that suits the reader best first. */
  editions(scope: Scope, id: string, preferences?: ReadingPreferences): FullBook[] {
    const [editions = []] = this.read(scope, (catalog, visible) =>
      new Works(catalog, visible, preferences).editions(
        catalog.column('SELECT num FROM books WHERE id = ?', id),
      ),
    );
    return this.inFull(
      scope,
      editions.map((edition) => edition.id).filter((other) => other !== id),
    );
  }

  /** Works like this book, by other authors: one for each. */
  similar(scope: Scope, id: string, query: Pick<BookQuery, 'limit' | 'preferences'> = {}): Book[] {
    const book = this.book(scope, id);
    if (!book) return [];
    return this.read(scope, (catalog, visible) => {
      const works = new Works(catalog, visible, query.preferences);
      return similarBooks(
        catalog,
        inReadingLanguages(catalog, visible, query),
        works,
        book,
        query.limit ?? DEFAULT_LIMIT,
      );
    });
  }

  /** In the order given, without those that the scope does not see. */
  byIds(scope: Scope, ids: string[]): Book[] {
    return this.visibleRows<{ summary: string }>(scope, ids, 'summary').map(
      ({ summary }) => JSON.parse(summary) as Book,
    );
  }

  /** Like `byIds`, without reading the books. */
  visibleIds(scope: Scope, ids: string[]): string[] {
    return this.visibleRows<{ id: string }>(scope, ids, 'id', BY_IDS).map(({ id }) => id);
  }

  /** Each volume once, in reading order, in the language and edition that suit the reader. */
  seriesBooks(scope: Scope, seriesId: string, limit: number, preferences?: ReadingPreferences): Book[] {
    if (!seriesId) return [];
    const { items } = this.books(scope, { series: seriesId, limit: limit * BOOKS_PER_VOLUME, preferences });
    return this.read(scope, (catalog, visible) =>
      new Works(catalog, visible, preferences).oneEach(inOneLanguage(items, preferences)).slice(0, limit),
    );
  }

  nextInSeries(scope: Scope, book: Book, preferences?: ReadingPreferences): Book | null {
    if (!book.series || book.series.index === null) return null;
    const readingLanguages = languagesAfter(book, preferences?.readingLanguages);
    const later = this.books(scope, {
      ...{ series: book.series.id, cursor: cursorAfterVolume(book.series.index), limit: BOOKS_AFTER_VOLUME },
      ...{ group: 'works', language: ALL_LANGUAGES },
      preferences: { preferredFormat: null, locale: 'en', ...preferences, readingLanguages },
    });
    return firstVolume(later.items, readingLanguages);
  }

  /** Which of these books a search is sure of; with `onlyNamed`, only by their title, volume or ISBN. */
  matching(scope: Scope, query: BookQuery & { onlyNamed?: boolean }, ids: string[]): string[] {
    const typed = parseQuery(checked(query).q ?? '');
    return this.read(scope, (catalog, visible) => {
      const books = new Candidates(catalog, narrowed(catalog, visible, query, typed, this.libraries.all()));
      const nums = catalog.column<number>(`SELECT num FROM ${BY_IDS}`, JSON.stringify(ids));
      const sure = new Set(nums.length > 0 ? sureMatches(books, typed, nums, query.onlyNamed) : []);
      return ids.filter((id) => sure.has(id));
    });
  }

  async names(scope: Scope, kind: NameKind, asked: NameQuery): Promise<Page<NameCount>> {
    const { author, language, ...query } = checked(asked);
    const tree = kind === 'tag' && Boolean(query.tree ?? query.parent);
    const filterOf = (catalog: Snapshot, visible: Filter): Filter =>
      inReadingLanguages(
        catalog,
        narrowed(catalog, visible, { author, language }, parseQuery(''), []),
        asked,
      );
    const { counting, countedIn } = this.read(scope, (catalog, visible) => {
      const filter = filterOf(catalog, visible);
      const asStored = passesEverything(filter) && !catalog.hidesBooks && !tree;
      const kinds = tree ? (['tag', 'parentTag'] as const) : [kind];
      return {
        counting: asStored
          ? null
          : nameCounts(catalog, (work) => this.read(scope, work), filter, [...kinds], !author),
        countedIn: countings(catalog),
      };
    });
    const counts = await counting;
    return this.read(scope, (catalog, visible) => {
      const recount = countings(catalog) !== countedIn;
      return nameList(catalog, { ...query, kind, tree, filter: filterOf(catalog, visible), counts, recount });
    });
  }

  name(scope: Scope, kind: NameKind, idOrName: string): NameCount | null {
    return this.read(scope, (catalog, visible) => oneName(catalog, visible, kind, idOrName));
  }

  /** Quicker than `name` for an author of thousands. */
  hasSeveralBooks(scope: Scope, kind: NameKind, id: string): boolean {
    return (this.read(scope, (catalog, visible) => oneName(catalog, visible, kind, id, 2))?.books ?? 0) > 1;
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
  evenIfHidden(id: string): { title: string; present: boolean } | null {
    const source = `SELECT summary ->> 'title' AS title, missing, library_id AS libraryId
      FROM books JOIN contents USING (num) WHERE id = ?`;
    const [row] = this.database.read(this.hidden.ids(), (catalog) =>
      catalog.rows<{ title: string; missing: number; libraryId: string }>(source, id),
    );
    return row
      ? { title: row.title, present: !row.missing && Boolean(this.libraries.get(row.libraryId)) }
      : null;
  }

  /** Whether nobody could find the book, even if it were not hidden. Not while the catalogue cannot be read. */
  private lacks(typed: ParsedQuery): boolean {
    try {
      return this.read(
        WHOLE_CATALOG,
        (catalog, served) =>
          !isFound(new Candidates(catalog, served, { evenHidden: true }), understand(typed), true),
      );
    } catch (error) {
      if (isRefusal(error, 'catalog-rebuilding')) return false;
      throw error;
    }
  }

  private visibleRows<Row>(scope: Scope, ids: string[], columns: string, from = WITH_CONTENTS): Row[] {
    return this.read(scope, (catalog, visible) => {
      const { sql, values } = filterCondition(visible);
      return catalog.rows<Row>(
        `SELECT ${columns} FROM ${from} WHERE id ${NOT_HIDDEN} AND ${sql}`,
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
