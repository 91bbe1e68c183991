import type { Book, ReadingPreferences } from '../book';
import { type Filter, filterCondition, passes } from '../search/filter';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { facetOf, languageFacets } from '../text/facets';
import { fold } from '../text/fold';

/** Editions differ by articles, which tell nothing. */
const SHORT_WORD = 3;

export interface Edition {
  num: number;
  id: string;
  work: number;
  merit: number;
  facets: string;
}

/** The editions of works, as one reader sees and prefers them. It lasts for one read. */
export class Works {
  /** By the number of any of them. The one that suits the reader best comes first. */
  private readonly editionsOf = new Map<number, Edition[]>();
  /** What an edition should have, the most important first. Any facet of a group will do. */
  private readonly wishes: string[][];

  constructor(
    private readonly catalog: Snapshot,
    private readonly visible: Filter,
    preferences?: ReadingPreferences,
  ) {
    const { readingLanguages = [], locale = 'en', preferredFormat } = preferences ?? {};
    const languages = [...readingLanguages, locale.replace(/-.*/, '')];
    this.wishes = [
      ...languages.map(languageFacets),
      preferredFormat ? [facetOf('format', preferredFormat)] : [],
    ];
  }

  /** Every visible edition of each of these books' works. Nothing for a book that is the only one. */
  editions(nums: number[]): Edition[][] {
    const { sql, values } = filterCondition(this.visible);
    const found = this.catalog.rows<Edition>(
      `SELECT num, id, work, merit, facets FROM heads
       WHERE work > 0 AND work IN (SELECT work FROM json_each(?) CROSS JOIN heads ON num = value) AND id ${NOT_HIDDEN} AND ${sql}`,
      JSON.stringify(nums.filter((num) => !this.editionsOf.has(num))),
      ...values,
    );
    const works = new Map<number, Edition[]>();
    for (const edition of found.sort((a, b) => this.compare(a, b))) {
      const editions = works.get(edition.work) ?? [];
      editions.push(edition);
      works.set(edition.work, editions);
      this.editionsOf.set(edition.num, editions);
    }
    return nums.map((num) => this.editionsOf.get(num) ?? []);
  }

  /** Without the books that have a better edition in the same list, which `inList` picks out. */
  leadingOnly<Row extends { num: number }>(rows: Row[], inList: (nums: number[]) => number[]): Row[] {
    const editions = this.editions(rows.map(({ num }) => num));
    const listed = new Set(inList(editions.flat().map(({ num }) => num)));
    return rows.filter(
      ({ num }, at) => (editions[at]!.find((edition) => listed.has(edition.num))?.num ?? num) === num,
    );
  }

  /**
   * Gives each book its number of editions. With `search`, the edition that suits the reader takes the book's
   * place, unless it lacks one of the typed words that the book has: a translator's name, an ISBN.
   */
  present(books: Book[], search?: { text: string; filter: Filter }): Book[] {
    const nums = this.numsOf(books);
    return this.editions(nums).map((editions, at) => {
      const book = books[at]!;
      const lead =
        search &&
        editions.length > 1 &&
        !book.snippet &&
        this.standIn(nums[at]!, editions, search.text, search.filter);
      return Object.assign(lead || book, { editions: editions.length || 1 });
    });
  }

  /** Of the editions of one work among these books, keeps the best. */
  oneEach(books: Book[]): Book[] {
    const nums = this.numsOf(books);
    const rows = books.map((book, at) => ({ book, num: nums[at]! }));
    return this.leadingOnly(rows, () => nums).map(({ book }) => book);
  }

  private numsOf(books: Book[]): number[] {
    const ids = JSON.stringify(books.map(({ id }) => id));
    return this.catalog.column('SELECT num FROM json_each(?) CROSS JOIN books ON books.id = value', ids);
  }

  private standIn(found: number, editions: Edition[], text: string, filter: Filter): Book | undefined {
    const wordsOf = (num: number): string =>
      this.catalog.value<string>(
        "SELECT concat_ws(' ', '', title, authors, series, other_words, '') FROM heads JOIN contents USING (num) WHERE num = ?",
        num,
      )!;
    const own = wordsOf(found);
    // An ISBN is typed with hyphens, and stored without.
    const typed = [...fold(text).split(' '), text.replace(/\D/g, '')].map((word) => ` ${word} `);
    const needed = typed.filter((word) => word.length > SHORT_WORD + 2 && own.includes(word));
    const lead = editions.find(({ num, facets }) => {
      if (num === found || !passes(filter, facets)) return num === found;
      const words = needed.length > 0 ? wordsOf(num) : '';
      return needed.every((word) => words.includes(word));
    });
    return lead && lead.num !== found ? this.catalog.summary(lead.num) : undefined;
  }

  private compare(a: Edition, b: Edition): number {
    for (const wish of this.wishes) {
      const [first, second] = [a, b].map(({ facets }) => wish.some((facet) => facets.includes(facet)));
      if (first !== second) return first ? -1 : 1;
    }
    return b.merit - a.merit || a.num - b.num;
  }
}
