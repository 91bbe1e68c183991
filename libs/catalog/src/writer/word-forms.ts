import type { PreparedSql } from '../store/prepared-sql';
import { facetPrefix, facetSql } from '../text/facets';
import { isRomanizable, soundOf } from '../text/sound';
import { languagesOf, stemOf } from '../text/stem';

const BOOKS_AT_ONCE = 5000;
/** Keeps memory flat in a huge library, at the cost of stemming some words twice. */
const MAX_REMEMBERED = 300_000;
/** Synopses are taken to be in the languages of at least this share of the books. */
const MAIN_LANGUAGE = 0.2;
/** Words of synopses beyond the commonest are found only as they are written, unless a title has them. */
const MAX_BODY_WORDS = 25_000;
const SHORTEST_NAME = 4;

const SAVE = `
  INSERT INTO word_forms SELECT stem, group_concat(DISTINCT word) FROM temp.forms
  WHERE NOT EXISTS (SELECT 1 FROM word_forms WHERE stem = forms.stem AND instr(',' || words || ',', ',' || word || ','))
  GROUP BY stem ON CONFLICT DO UPDATE SET words = words || ',' || excluded.words`;

/** Groups the catalogue's words by their stems, and names by their sound, for a search to try a word's other forms. */
export class WordForms {
  private readonly languages: Map<string, string>;
  private readonly mainLanguages: string[];
  private readonly known = new Map<string, Set<string>>();
  private remembered = 0;
  private unsaved: string[][] = [];

  constructor(private readonly catalog: PreparedSql) {
    const rows = catalog.rows<{ facet: string; name: string; books: number }>(
      'SELECT facet, name, books FROM names WHERE kind = ?',
      facetPrefix('language'),
    );
    const books = rows.reduce((sum, row) => sum + row.books, 0);
    this.languages = new Map(rows.map(({ facet, name }) => [facet, name.replace(/-.*/, '')]));
    this.mainLanguages = rows
      .filter((row) => row.books >= MAIN_LANGUAGE * books)
      .map(({ facet }) => this.languages.get(facet)!);
    catalog.run('CREATE TEMP TABLE IF NOT EXISTS forms (stem TEXT, word TEXT)');
  }

  /** Learns the titles, series and authors of the books in a table. */
  addHeads(table: 'heads' | 'unlearned'): void {
    const highest = this.catalog.value<number>(`SELECT max(num) FROM ${table}`) ?? 0;
    for (let after = 0; after < highest; after += BOOKS_AT_ONCE) {
      const groups = this.catalog.rows<{ facet: string; titles: string; authors: string }>(
        `SELECT ${facetSql('language', 'facets')} AS facet, group_concat(title || ' ' || series, ' ') AS titles, group_concat(authors, ' ') AS authors
         FROM ${table === 'heads' ? table : 'unlearned CROSS JOIN heads USING (num)'} WHERE num > ? AND num <= ? GROUP BY 1`,
        after,
        after + BOOKS_AT_ONCE,
      );
      for (const { facet, titles, authors } of groups) {
        const language = this.languages.get(facet);
        for (const word of this.unmet(language ?? '', titles)) {
          this.addStems(word, language ? [language] : this.mainLanguages);
          if (isRomanizable(word)) this.unsaved.push([soundOf(word), word]);
        }
        for (const word of this.unmet('names', authors)) {
          if (word.length >= SHORTEST_NAME || isRomanizable(word)) this.unsaved.push([soundOf(word), word]);
          // Russian and Greek inflect names too.
          if (isRomanizable(word)) this.addStems(word, []);
        }
      }
      this.stage();
    }
  }

  /** Learns the commonest words in a table of words and their `books`. */
  addBodyWords(table: string): void {
    const source = `SELECT word FROM ${table} WHERE word NOT GLOB '*[0-9_]*' AND length(word) > 2 ORDER BY books DESC LIMIT ${MAX_BODY_WORDS}`;
    for (const word of this.catalog.column<string>(source)) {
      if (!this.known.get(this.mainLanguages.join())?.has(word)) this.addStems(word, this.mainLanguages);
    }
    this.stage();
  }

  save(): void {
    this.catalog.run(SAVE);
    this.catalog.run('DELETE FROM temp.forms');
  }

  private unmet(kind: string, text: string): string[] {
    if (this.remembered > MAX_REMEMBERED) {
      this.known.clear();
      this.remembered = 0;
    }
    const known = this.known.get(kind) ?? new Set();
    this.known.set(kind, known);
    const words = text.split(' ').filter((word) => word.length > 2 && !known.has(word) && known.add(word));
    this.remembered += words.length;
    return words;
  }

  private addStems(word: string, languages: string[]): void {
    for (const language of languagesOf(word, languages)) this.unsaved.push([stemOf(word, language), word]);
  }

  private stage(): void {
    const insert = this.catalog.prepared('INSERT INTO temp.forms VALUES (?, ?)');
    for (const row of this.unsaved) insert.run(row);
    this.unsaved = [];
  }
}
