import type Database from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import type { Book } from '../book';
import { facetPrefix, type FacetKind } from '../text/facets';
import { LIMIT, PreparedSql } from './prepared-sql';

export const NOT_HIDDEN = 'NOT IN temp.hidden';

export interface NameRow {
  facet: string;
  name: string;
  books: number;
}

/** The catalogue as one read sees it, and what has been worked out since it last changed. */
export class Snapshot extends PreparedSql {
  private readonly derived = new LRUCache<string, object>({ max: 500 });
  /** One search asks for the same word's several times. */
  private readonly frequencies = new Map<string, number>();
  private version: unknown;
  private hidden: readonly string[] = [];

  constructor(sql: Database.Database) {
    super(sql);
    sql.exec('CREATE TEMP TABLE hidden (id TEXT PRIMARY KEY) WITHOUT ROWID');
  }

  get hidesBooks(): boolean {
    return this.hidden.length > 0;
  }

  get hiddenCount(): number {
    return this.hidden.length;
  }

  /** One transaction, so that a scan's commit cannot fall between two statements. */
  read<Result>(hidden: readonly string[], work: (snapshot: Snapshot) => Result): Result {
    this.frequencies.clear();
    this.run('BEGIN');
    try {
      const version = this.value('PRAGMA data_version');
      if (version !== this.version || hidden !== this.hidden) this.derived.clear();
      this.version = version;
      if (hidden !== this.hidden) {
        this.run('DELETE FROM temp.hidden');
        this.run('INSERT INTO temp.hidden SELECT value FROM json_each(?)', JSON.stringify(hidden));
        this.hidden = hidden;
      }
      return work(this);
    } finally {
      if (this.sql.inTransaction) this.run('COMMIT');
    }
  }

  /** Keeps a value until the catalogue or the hidden books change. */
  derive<Value extends object>(key: string, compute: () => Value): Value {
    let value = this.derived.get(key) as Value | undefined;
    if (!value) this.derived.set(key, (value = compute()));
    return value;
  }

  summary(num: number): Book {
    return this.json('SELECT summary FROM contents WHERE num = ?', num);
  }

  /** The first matches in an index, hidden ones too. */
  rowids(index: 'head' | 'body', expression: string, limit: number): number[] {
    return this.json(
      `SELECT json_group_array(rowid) FROM (SELECT rowid FROM ${index} WHERE ${index} MATCH ? ${LIMIT})`,
      expression,
      limit,
    );
  }

  named(facet: string): NameRow | undefined {
    return this.rows<NameRow>('SELECT facet, name, books FROM names WHERE facet = ?', facet)[0];
  }

  /** For the kinds that have few values. Most books first. */
  allOf(kind: Extract<FacetKind, 'library' | 'language' | 'format' | 'column'>): NameRow[] {
    return this.derive(kind, () =>
      this.rows<NameRow>(
        'SELECT facet, name, books FROM names WHERE kind = ? ORDER BY place, words',
        facetPrefix(kind),
      ),
    );
  }

  /** Present books, whoever may see them. */
  bookCount(): number {
    return this.allOf('library').reduce((sum, { books }) => sum + books, 0);
  }

  /** How many books have a word; 0 for any but the common ones. */
  frequency(word: string): number {
    let books = this.frequencies.get(word);
    if (books === undefined) {
      books = this.value<number>('SELECT books FROM common_words WHERE word = ?', word) ?? 0;
      this.frequencies.set(word, books);
    }
    return books;
  }
}
