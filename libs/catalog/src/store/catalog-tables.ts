import { sqlMigration } from '@anaquel/platform';

const FTS_OPTIONS = `content='', contentless_delete=1, tokenize="ascii tokenchars '_'"`;

const FIRST_RELEASE = [
  // Every book ever seen, missing ones too. `num` keys the other tables.
  `CREATE TABLE books (
    num INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, library_id TEXT NOT NULL,
    version TEXT NOT NULL, missing INTEGER NOT NULL)`,
  `CREATE TABLE contents (
    num INTEGER PRIMARY KEY, card TEXT NOT NULL, details TEXT NOT NULL,
    tag_words TEXT NOT NULL, other_words TEXT NOT NULL, description TEXT NOT NULL)`,

  // Present books only: narrow rows, since one request may read thousands.
  `CREATE TABLE listings (
    num INTEGER PRIMARY KEY, id TEXT NOT NULL, added_at INTEGER NOT NULL, year INTEGER NOT NULL,
    series_index REAL NOT NULL, title_key TEXT NOT NULL, marks TEXT NOT NULL)`,
  'CREATE INDEX listings_by_added ON listings (added_at, id)',
  'CREATE INDEX listings_by_year ON listings (year, id)',
  'CREATE INDEX listings_by_title ON listings (title_key, id)',
  `CREATE TABLE heads (
    num INTEGER PRIMARY KEY, id TEXT NOT NULL, key INTEGER NOT NULL,
    title TEXT NOT NULL, authors TEXT NOT NULL, series TEXT NOT NULL, marks TEXT NOT NULL)`,

  `CREATE VIRTUAL TABLE head USING fts5(title, authors, series, marks, prefix='1 2 3 4', ${FTS_OPTIONS})`,
  // The synopsis comes first because FTS5 stores the first column's positions most compactly.
  `CREATE VIRTUAL TABLE body USING fts5(synopsis, title, authors, series, tags, other, marks, ${FTS_OPTIONS})`,
  ...['head', 'body'].flatMap((index) => [
    `INSERT INTO ${index} (${index}, rank) VALUES ('automerge', 0), ('crisismerge', 32), ('hashsize', 16777216), ('pgsz', 1000)`,
    `CREATE VIRTUAL TABLE ${index}_terms USING fts5vocab(${index}, row)`,
  ]),

  // FTS5 flushes whenever a rowid goes backwards, so each index follows a table that is written in its order.
  `CREATE TRIGGER head_added AFTER INSERT ON heads BEGIN
    INSERT INTO head (rowid, title, authors, series, marks)
    VALUES (new.key, new.title, new.authors, new.series, new.marks);
  END`,
  'CREATE TRIGGER head_removed AFTER DELETE ON heads BEGIN DELETE FROM head WHERE rowid = old.key; END',
  `CREATE TRIGGER body_added AFTER UPDATE OF missing ON books WHEN old.missing > new.missing BEGIN
    INSERT INTO body (rowid, synopsis, title, authors, series, tags, other, marks)
    SELECT num, searchable(description), title, authors, series, tag_words, other_words, marks
    FROM heads JOIN contents USING (num) WHERE num = new.num;
    INSERT OR IGNORE INTO unlearned VALUES (new.num);
  END`,
  `CREATE TRIGGER body_removed AFTER UPDATE OF missing ON books WHEN old.missing < new.missing BEGIN
    DELETE FROM body WHERE rowid = old.num;
  END`,

  // One row for each facet that a present book has.
  `CREATE TABLE names (
    num INTEGER PRIMARY KEY, mark TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, name TEXT NOT NULL,
    words TEXT NOT NULL, books INTEGER NOT NULL, place INTEGER AS (-books))`,
  'CREATE INDEX names_by_words ON names (kind, words)',
  'CREATE INDEX names_by_books ON names (kind, place, words)',
  `CREATE VIRTUAL TABLE name_index USING fts5(words, kind, prefix='1 2', ${FTS_OPTIONS})`,
  "INSERT INTO name_index (name_index, rank) VALUES ('automerge', 0)",
  `CREATE TRIGGER name_added AFTER INSERT ON names BEGIN
    INSERT INTO name_index (rowid, words, kind) VALUES (new.num, new.words, new.kind);
  END`,
  'CREATE TRIGGER name_removed AFTER DELETE ON names BEGIN DELETE FROM name_index WHERE rowid = old.num; END',

  // An index's words of one length that share an edge: `<ha` starts with ha, `>ry` ends in ry.
  `CREATE TABLE spellings (
    source TEXT NOT NULL, length INTEGER NOT NULL, edge TEXT NOT NULL, words TEXT NOT NULL,
    PRIMARY KEY (source, length, edge))`,
  'CREATE TABLE common_words (word TEXT PRIMARY KEY, books INTEGER NOT NULL) WITHOUT ROWID',
  // Books whose words are not in `spellings` yet.
  'CREATE TABLE unlearned (num INTEGER PRIMARY KEY)',
  'CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID',
];

/** Changes of shape only, which must be quick: they run before the first request. `INDEX_VERSION` sees to the rows. */
const SECOND_RELEASE = [
  'ALTER TABLE contents RENAME card TO summary',
  'ALTER TABLE listings RENAME marks TO facets',
  'ALTER TABLE heads RENAME marks TO facets',
  'ALTER TABLE names RENAME mark TO facet',
  'ALTER TABLE books ADD record_version INTEGER NOT NULL DEFAULT 1',
  "ALTER TABLE books ADD keys TEXT NOT NULL DEFAULT '[]'",
  'ALTER TABLE heads ADD main_words INTEGER NOT NULL DEFAULT 0',
  // The commonest words of titles, authors and series.
  'CREATE TABLE head_words (word TEXT PRIMARY KEY, books INTEGER NOT NULL) WITHOUT ROWID',
  // Words that share a stem (`en whale`) or a sound (`~tolstoi`), with commas between them.
  'CREATE TABLE word_forms (stem TEXT PRIMARY KEY, words TEXT NOT NULL) WITHOUT ROWID',
  'ALTER TABLE heads ADD work INTEGER NOT NULL DEFAULT 0',
  'ALTER TABLE heads ADD fame INTEGER NOT NULL DEFAULT 0',
  'ALTER TABLE heads ADD work_key INTEGER NOT NULL DEFAULT 0',
  'ALTER TABLE heads ADD merit INTEGER NOT NULL DEFAULT 0',
  'CREATE INDEX heads_by_work ON heads (work) WHERE work > 0',
  'CREATE INDEX heads_by_fame ON heads (fame, id)',
  // `surname` is an author's name as the library sorts it, if the library says.
  'ALTER TABLE names ADD surname TEXT',
  "ALTER TABLE names ADD surname_key TEXT NOT NULL DEFAULT ''",
  "CREATE INDEX names_by_surname ON names (surname_key) WHERE kind = '_a'",
  'CREATE TABLE orders (name TEXT PRIMARY KEY, nums BLOB NOT NULL)',
];

export const CATALOG_MIGRATIONS = [
  sqlMigration('CatalogTables1798800000000', FIRST_RELEASE),
  sqlMigration('CatalogTables1798900000000', SECOND_RELEASE),
];
