import { BOOK_NUMBERS, LIMIT } from '../store/prepared-sql';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { languageFacets } from '../text/facets';
import { searchable } from '../text/fold';
import { titleKey } from '../text/title-key';
import { type Filter, filterCondition } from './filter';
import { type Index, termsExpression } from './match-expression';
import type { Term } from './parse-query';

/** A row of `heads`: what is needed to rank a book. Its text is folded. */
export interface Candidate {
  num: number;
  id: string;
  /** Its rowid in the head. */
  key: number;
  title: string;
  /** How many of the title's words come before its subtitle; 0 if it has none. */
  mainWords: number;
  authors: string;
  series: string;
  seriesIndex: number | null;
  work: number;
  fame: number;
  /** In one of the reader's languages. */
  preferred: boolean;
}

/** What the body index has of a book beyond its head, as lower-case searchable text. */
export interface BodyText {
  /** With the publisher, the ISBN and other keywords. */
  tags: string;
  synopsis: string;
}

type Row = [number, string, number, string, number, string, string, number, number, number | null, string];

const TAGS = "tag_words || ' _ ' || other_words";
const SERIES_INDEX = "iif(series = '', NULL, (SELECT series_index FROM listings WHERE num = found.num))";
/** How many matches a lookup steps through to pick the best known, or one volume. */
const MAX_PASSED = 300;
const MAX_TITLE_STARTS = 300;

interface CandidatesOptions {
  /** Those that the reader reads. */
  languages?: string[];
  evenHidden?: boolean;
}

/** Fetches the books that pass one filter. Every lookup has a limit. */
export class Candidates {
  private readonly preferred: string[];
  private readonly shown: string;
  /** A book's facets are long, and only a reader's languages need them. */
  private readonly asRows: string;

  constructor(
    readonly catalog: Snapshot,
    readonly filter: Filter,
    private readonly options: CandidatesOptions = {},
  ) {
    const { languages = [], evenHidden = false } = options;
    this.preferred = languages.flatMap(languageFacets);
    this.shown = evenHidden || !catalog.hidesBooks ? 'true' : `heads.id ${NOT_HIDDEN}`;
    this.asRows = `json_group_array(json_array(num, id, key, title, main_words, authors, series, work, fame,
      ${SERIES_INDEX}, ${languages.length > 0 ? 'facets' : "''"}))`;
  }

  /** The same, but that a reader who has named no language is taken to read the library's commonest. */
  preferringSomeLanguage(): Candidates {
    if (this.preferred.length > 0) return this;
    const languages = this.catalog
      .allOf('language')
      .slice(0, 1)
      .map(({ name }) => name);
    return new Candidates(this.catalog, this.filter, { ...this.options, languages });
  }

  expression(index: Index, terms: Term[]): string {
    return termsExpression(this.catalog, terms, this.filter, index);
  }

  /** The first matches after a rowid, in the order of the index. In the head, the shortest titles come first. */
  first(index: Index, terms: Term[], limit: number, after = 0): Candidate[] {
    return this.select(this.matches(index), this.expression(index, terms), after, limit);
  }

  hasAny(index: Index, terms: Term[]): boolean {
    return this.catalog.value(this.matches(index, '1'), this.expression(index, terms), 0, 1) === 1;
  }

  bestKnown(index: Index, terms: Term[], limit: number): Candidate[] {
    const passed = this.matches(index, 'num, fame');
    return this.select(
      `SELECT heads.* FROM (SELECT num FROM (${passed}) ORDER BY fame DESC, num ${LIMIT}) CROSS JOIN heads USING (num)`,
      ...[this.expression(index, terms), 0, MAX_PASSED, limit],
    );
  }

  /** Matches that have this place in their series. */
  volumes(terms: Term[], index: number, limit: number): Candidate[] {
    return this.select(
      `SELECT heads.* FROM (${this.matches('head', 'num')}) CROSS JOIN listings USING (num) CROSS JOIN heads USING (num)
       WHERE series_index = ? ${LIMIT}`,
      ...[this.expression('head', terms), 0, MAX_PASSED, index, limit],
    );
  }

  titlesStarting(words: string, limit: number): Candidate[] {
    const { sql, values } = filterCondition(this.filter);
    const start = titleKey(words);
    return this.select(
      `SELECT heads.* FROM (SELECT num FROM listings WHERE title_key BETWEEN ? AND ? ORDER BY title_key LIMIT ${MAX_TITLE_STARTS})
       CROSS JOIN heads USING (num) WHERE ${sql} AND ${this.shown} ${LIMIT}`,
      ...[start, `${start}\u{10ffff}`, ...values, limit],
    );
  }

  /** The rowids of the first matches, hidden ones too. Much quicker than their rows. */
  rowids(index: Index, terms: Term[], limit: number): number[] {
    return this.catalog.rowids(index, this.expression(index, terms), limit);
  }

  withRowids(rowids: number[]): Candidate[] {
    return this.select(
      `SELECT heads.* FROM json_each(?) CROSS JOIN heads ON num = value % ${BOOK_NUMBERS} WHERE ${this.shown}`,
      JSON.stringify(rowids),
    );
  }

  /** Those of these books that have the terms anywhere. */
  among(nums: number[], terms: Term[]): Candidate[] {
    const [lowest, highest] = [Math.min, Math.max].map((pick) => nums.reduce((most, num) => pick(most, num)));
    return this.select(
      `SELECT heads.* FROM body CROSS JOIN heads ON num = body.rowid
       WHERE body MATCH ? AND body.rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER)
         AND +body.rowid IN (SELECT value FROM json_each(?)) AND ${this.shown}`,
      ...[this.expression('body', terms), lowest, highest, JSON.stringify(nums)],
    );
  }

  editions(work: number): Candidate[] {
    const { sql, values } = filterCondition(this.filter);
    return this.select(
      `SELECT * FROM heads WHERE work > 0 AND work = ? AND ${sql} AND ${this.shown}`,
      work,
      ...values,
    );
  }

  isInBody({ num }: Candidate, terms: Term[]): boolean {
    const source = 'SELECT 1 FROM body WHERE body MATCH ? AND rowid = CAST(? AS INTEGER)';
    return this.catalog.value(source, this.expression('body', terms), num) === 1;
  }

  tagsOf({ num }: Candidate): string {
    return this.catalog.value<string>(`SELECT ${TAGS} FROM contents WHERE num = ?`, num)!.toLowerCase();
  }

  bodyOf(book: Candidate): BodyText {
    const text = this.catalog.value<string>(
      `SELECT replace(${TAGS}, char(10), ' ') || char(10) || description FROM contents WHERE num = ?`,
      book.num,
    )!;
    const end = text.indexOf('\n');
    return {
      tags: text.slice(0, end).toLowerCase(),
      synopsis: searchable(text.slice(end + 1)).toLowerCase(),
    };
  }

  private matches(index: Index, columns = 'heads.*'): string {
    // A JavaScript number is bound as a real, with which FTS5 cannot seek.
    return `SELECT ${columns} FROM ${index} CROSS JOIN heads ON num = ${index}.rowid % ${BOOK_NUMBERS}
      WHERE ${index} MATCH ? AND ${index}.rowid > CAST(? AS INTEGER) AND ${this.shown} ORDER BY ${index}.rowid ${LIMIT}`;
  }

  private select(source: string, ...values: unknown[]): Candidate[] {
    return this.catalog
      .json<Row[]>(`SELECT ${this.asRows} FROM (${source}) AS found`, ...values)
      .map(([num, id, key, title, mainWords, authors, series, work, fame, seriesIndex, facets]) => ({
        num,
        id,
        key,
        title,
        mainWords,
        authors,
        series,
        seriesIndex,
        work,
        fame,
        preferred: facets !== '' && this.preferred.some((facet) => facets.includes(facet)),
      }));
  }
}
