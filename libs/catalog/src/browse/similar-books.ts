import type { Book, FullBook } from '../book';
import { type Filter, inUse } from '../search/filter';
import { type Clause, matchExpression } from '../search/match-expression';
import { LIMIT } from '../store/prepared-sql';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { authorKey } from '../text/author-names';
import { facetOf, facetPrefix } from '../text/facets';
import { fold } from '../text/fold';
import { isStray } from '../works/minor-books';
import type { Works } from '../works/works';

/** How many index entries the tags may read, and the words. */
const TAG_ENTRIES = 8000;
const WORD_ENTRIES = 4000;
const MAX_TAGS = 12;
const MAX_WORDS = 20;
const SYNOPSIS_CHARACTERS = 2000;
const SHORTLIST = 200;
/** Against a tag as rare. */
const WORD_WEIGHT = 0.15;

type Candidate = [num: number, work: number, fame: number, volume: number, facets: string];

/** The rarest words of the synopsis, most repeated first. */
function tellingWords(catalog: Snapshot, { description, title, authors }: FullBook): Clause[] {
  const own = new Set(fold([title, ...authors.map(({ name }) => name)].join(' ')).split(' '));
  const times = new Map<string, number>();
  for (const word of fold(description?.slice(0, SYNOPSIS_CHARACTERS) ?? '').split(' '))
    if (word.length > 3 && !own.has(word)) times.set(word, (times.get(word) ?? 0) + 1);
  return [...times]
    .map(([word, count]) => ({ expression: `"${word}"`, books: catalog.frequency(word), count }))
    .sort((a, b) => (a.books + 100) / a.count - (b.books + 100) / b.count)
    .slice(0, MAX_WORDS);
}

/** The books that share the most with this one, by rarity, each with its score for words alone. */
function shortlist(catalog: Snapshot, filter: Filter, tags: Clause[], words: Clause[]): Map<number, number> {
  const rarity = (books: number): number => Math.log(1 + catalog.bookCount() / books);
  const scores = new Map<number, number>();
  const wordScores = new Map<number, number>();
  const read = (clauses: Clause[], budget: number, weight: number, also?: Map<number, number>): void => {
    for (const [at, clause] of clauses.entries()) {
      if (at > 0 && clause.books > budget) continue;
      const nums = catalog.json<number[]>(
        `SELECT json_group_array(rowid) FROM (SELECT rowid FROM body WHERE body MATCH ? ${LIMIT})`,
        matchExpression(catalog, [clause], filter),
        Math.max(budget, 0),
      );
      budget -= Math.max(nums.length, clause.books);
      const score = weight * rarity(Math.max(nums.length, clause.books));
      for (const num of nums) {
        scores.set(num, (scores.get(num) ?? 0) + score);
        also?.set(num, (also.get(num) ?? 0) + score);
      }
    }
  };
  read(tags, TAG_ENTRIES, 1);
  read(words, WORD_ENTRIES, WORD_WEIGHT, wordScores);
  const least = Float64Array.from(scores.values()).sort().at(-SHORTLIST) ?? 0;
  const [above, level]: [number[], number[]] = [[], []];
  for (const [num, score] of scores) if (score >= least) (score > least ? above : level).push(num);
  return new Map([...above, ...level].slice(0, SHORTLIST).map((num) => [num, wordScores.get(num) ?? 0]));
}

/** Works by other authors, one for each, that share rare tags and rare words of the synopsis with a book. */
export function similarBooks(
  catalog: Snapshot,
  visible: Filter,
  works: Works,
  book: FullBook,
  limit: number,
): Book[] {
  const authors = book.authors
    .filter(({ name }) => authorKey(name))
    .map(({ id }) => facetPrefix('author') + id);
  const filter = { ...visible, barred: [...visible.barred, ...inUse(catalog, authors)] };
  const tags = inUse(
    catalog,
    book.tags.map((tag) => facetOf('tag', tag)),
  )
    .filter(({ books }) => books > 1)
    .sort((a, b) => a.books - b.books)
    .slice(0, MAX_TAGS);
  const wordScores = shortlist(
    catalog,
    filter,
    tags.map(({ facet, books }) => ({ expression: facet, books })),
    tellingWords(catalog, book),
  );
  const candidates = catalog.json<Candidate[]>(
    `SELECT json_group_array(json_array(num, work, fame, series_index, heads.facets))
     FROM json_each(?) CROSS JOIN heads ON num = value CROSS JOIN listings USING (num) WHERE heads.id ${NOT_HIDDEN} AND heads.id <> ?`,
    JSON.stringify([...wordScores.keys()]),
    book.id,
  );

  const ownLanguage = facetOf('language', book.language ?? '');
  const scoreOf = ([num, , fame, volume, facets]: Candidate): number => {
    const shared = tags.reduce(
      (sum, { facet, books }) =>
        sum + (facets.includes(facet) ? Math.log(1 + catalog.bookCount() / books) : 0),
      0,
    );
    const isLaterVolume = volume > 1 && volume < 1e15;
    return (
      (shared + wordScores.get(num)!) *
      (1 + fame / 1000) *
      (isLaterVolume ? 0.9 : 1) *
      (facets.includes(ownLanguage) ? 1 : 0.85)
    );
  };
  const ranked = candidates
    .map((candidate) => ({ candidate, score: scoreOf(candidate) }))
    .sort((a, b) => b.score - a.score);

  const ownWork = catalog.value<number>(
    'SELECT work FROM books JOIN heads USING (num) WHERE books.id = ?',
    book.id,
  );
  const taken = new Set<string | number | undefined>(
    [ownWork, ...book.authors.map(({ name }) => authorKey(name))].filter(Boolean),
  );
  const similar: Book[] = [];
  for (const { candidate } of ranked) {
    if (similar.length === limit) break;
    const other = catalog.json<Book>('SELECT summary FROM contents WHERE num = ?', candidate[0]);
    const claims = [candidate[1], authorKey(other.authors[0]?.name ?? '')].filter(Boolean);
    if (isStray(other) || claims.some((claim) => taken.has(claim))) continue;
    for (const claim of claims) taken.add(claim);
    similar.push(other);
  }
  return works.present(similar, { text: '', filter: visible });
}
