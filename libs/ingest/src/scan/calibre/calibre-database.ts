import { PreparedSql } from '@anaquel/catalog';
import { messageOf } from '@anaquel/platform';
import Database from 'better-sqlite3';
import { LibraryUnavailable } from '../../outages';
import type { LibraryIdentity } from '../../store/library.entity';
import { type ColumnRow, columnValues, CUSTOM_COLUMNS } from './custom-columns';

/** Calibre strips control characters from its fields. */
export const LIST_SEPARATOR = '\x1f';
export const PAIR_SEPARATOR = '\x1e';
const PAGE_BOOKS = 500;
const SAMPLE_FILES = 16;

/** What tells whether a book changed. `files` lists format, name and size. */
export type BookOutline = [number: number, uuid: string, changedAt: string, folder: string, files: string];

export type Twins = [oldest: number, uuid: string][];

type Text = string | null;
export type BookRow = [
  ...BookOutline,
  title: Text,
  addedAt: Text,
  published: Text,
  seriesIndex: string | number | null,
  hasCover: number | null,
  authors: Text,
  tags: Text,
  series: Text,
  publisher: Text,
  languages: Text,
  rating: number | null,
  description: Text,
  identifiers: Text,
  columns: Text,
];

/** A conversion leaves its input behind as `ORIGINAL_EPUB`. */
const OFFERED = "data.book = books.id AND format NOT LIKE 'ORIGINAL!_%' ESCAPE '!'";
const HAS_FILES = `EXISTS (SELECT 1 FROM data WHERE ${OFFERED})`;

function linked(table: string, reference: string, column: string, order = 'link.id'): string {
  return `SELECT item.${column} AS value FROM books_${table}_link AS link
    JOIN ${table} AS item ON item.id = link.${reference} WHERE link.book = books.id ORDER BY ${order}`;
}

function list(values: string): string {
  return `(SELECT group_concat(value, char(31)) FROM (${values}))`;
}

const UUID = "coalesce(lower(uuid), '')";

// Only columns that every schema from 21 to 27 has. The casts are for values that other tools stored as blobs.
const OUTLINE = `id, ${UUID}, CAST(last_modified AS TEXT), CAST(path AS TEXT),
  (SELECT group_concat(format || char(30) || name || char(30) || coalesce(uncompressed_size, 0), char(31))
   FROM data WHERE ${OFFERED})`;
const DETAILS = `CAST(title AS TEXT), CAST(timestamp AS TEXT), CAST(pubdate AS TEXT), series_index, has_cover,
  ${list(linked('authors', 'author', "name || char(30) || coalesce(item.sort, '')"))},
  ${list(linked('tags', 'tag', 'name'))},
  CAST((${linked('series', 'series', 'name')}) AS TEXT),
  CAST((${linked('publishers', 'publisher', 'name')}) AS TEXT),
  ${list(linked('languages', 'lang_code', 'lang_code', 'link.item_order'))},
  (${linked('ratings', 'rating', 'rating')}),
  (SELECT CAST(text AS TEXT) FROM comments WHERE book = books.id),
  (SELECT group_concat(type || char(30) || val, char(31)) FROM identifiers WHERE book = books.id)`;

/** A private copy of `metadata.db`. Records with no file to offer are left out. */
export class CalibreDatabase {
  private readonly db: PreparedSql;
  private isSetUp = false;
  private bookColumns?: string;

  constructor(
    copy: string,
    private readonly original: string,
  ) {
    // Writable, so that SQLite can apply the WAL or the journal.
    this.db = new PreparedSql(new Database(copy));
  }

  /** `foreign`: it is no database, or has other tables. */
  content(): 'books' | 'no-books' | 'foreign' {
    try {
      const tables = "SELECT 1 FROM sqlite_schema WHERE name IN ('books', 'data', 'books_authors_link')";
      if (this.all(tables).length < 3) return 'foreign';
    } catch (error) {
      if (((error as Error).cause as { code?: string } | undefined)?.code === 'SQLITE_NOTADB')
        return 'foreign';
      throw error;
    }
    return this.all(`SELECT 1 FROM books WHERE ${HAS_FILES} LIMIT 1`).length > 0 ? 'books' : 'no-books';
  }

  identity(): Required<Omit<LibraryIdentity, 'hasSidecars'>> {
    const [row] = this.all<[Text, number | null]>(
      'SELECT (SELECT CAST(uuid AS TEXT) FROM library_id), (SELECT max(id) FROM books)',
    );
    const sampleFiles = this.all<[string, number]>(
      `SELECT path || '/' || name || '.' || lower(format), uncompressed_size FROM books CROSS JOIN data
       WHERE ${OFFERED} AND path || name || format NOT NULL ORDER BY books.id DESC LIMIT ${SAMPLE_FILES}`,
    );
    return { kind: 'calibre', uuid: row?.[0] ?? 'none', highestNumber: row?.[1] ?? 0, sampleFiles };
  }

  count(): number {
    return this.all<[number]>(`SELECT count(*) FROM books WHERE ${HAS_FILES}`)[0]?.[0] ?? 0;
  }

  outlines(): Iterable<BookOutline> {
    return this.pages(OUTLINE);
  }

  books(): Iterable<BookRow> {
    return this.pages(this.wholeBook());
  }

  book(number: number): BookRow {
    return this.all(`SELECT ${this.wholeBook()} FROM books WHERE id = ?`, number)[0] as BookRow;
  }

  /** Those of the `count` records changed last that are books. */
  lastChanged(count: number): BookRow[] {
    return this.all(`SELECT ${this.wholeBook()} FROM books
      WHERE id IN (SELECT id FROM books ORDER BY last_modified DESC LIMIT ${count}) AND ${HAS_FILES}`);
  }

  /** Each UUID that several books have, with the oldest of them. Looking `among` a few is quicker. */
  twins(among?: string[]): Twins {
    return this.all(
      `SELECT min(id), ${UUID} AS key FROM books
       WHERE uuid <> '' AND (@among IS NULL OR key IN (SELECT value FROM json_each(@among)))
       GROUP BY key HAVING count(*) > 1`,
      { among: among ? JSON.stringify(among) : null },
    );
  }

  tags(): [id: number, name: string][] {
    return this.all('SELECT id, CAST(name AS TEXT) FROM tags WHERE id IN (SELECT tag FROM books_tags_link)');
  }

  /** The same for two copies between which no book changed. Empty for a torn copy. */
  soundDigest(): string {
    try {
      const [[check] = []] = this.all<[string]>('PRAGMA quick_check(1)');
      const totals = this.all(`SELECT count(*), max(last_modified), (SELECT count(*) FROM books_tags_link),
        (SELECT total(uncompressed_size) FROM data) FROM books`);
      return check === 'ok' ? totals.join() : '';
    } catch {
      return '';
    }
  }

  close(): void {
    this.db.sql.close();
  }

  /** The SQL of a `BookRow`. */
  private wholeBook(): string {
    const custom = (): ColumnRow[] =>
      this.all("SELECT 1 FROM sqlite_schema WHERE name = 'custom_columns'").length > 0
        ? this.all(CUSTOM_COLUMNS)
        : [];
    return (this.bookColumns ??= `${OUTLINE}, ${DETAILS}, ${columnValues(custom())}`);
  }

  private *pages<Row extends BookOutline | BookRow>(columns: string): Generator<Row> {
    const sql = `SELECT ${columns} FROM books WHERE id > ? ORDER BY id LIMIT ${PAGE_BOOKS}`;
    for (let after: number | undefined = -Infinity; after !== undefined;) {
      const rows: Row[] = this.all(sql, after);
      for (const row of rows) if (row[4]) yield row;
      after = rows.at(-1)?.[0];
    }
  }

  private all<Row>(sql: string, ...values: unknown[]): Row[] {
    try {
      // Here, since a damaged file fails even this. The copy is read once through, from the system's cache.
      if (!this.isSetUp) this.db.sql.pragma('cache_size = -4000');
      this.isSetUp = true;
      return this.db
        .prepared(sql)
        .raw()
        .all(...values) as Row[];
    } catch (error) {
      if (/^SQLITE_(FULL|IOERR)/.test((error as { code?: string }).code ?? '')) throw error;
      throw new LibraryUnavailable(
        'unreadable',
        `${this.original} is damaged or is not Calibre's (${messageOf(error)}). ` +
          'In Calibre, use Library maintenance, Restore database.',
        { cause: error },
      );
    }
  }
}
