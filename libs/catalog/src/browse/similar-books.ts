import type { Book, FullBook } from '../book';
import { type Filter, inUse } from '../search/filter';
import { anyFacet, type Clause, matchExpression } from '../search/match-expression';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { authorKey } from '../text/author-names';
import { facetOf, facetPrefix } from '../text/facets';
import { fold } from '../text/fold';
import { isStray } from '../works/minor-books';
import type { Works } from '../works/works';

/** How many index entries may be read for the tags, and for the words. */
const TAG_ENTRIES = 6000;
const WORD_ENTRIES = 2000;
const MAX_TAGS = 12;
const MAX_WORDS = 14;
const SYNOPSIS_CHARACTERS = 2000;
/** The catalogue counts only words that this many books have. */
const RARE_WORD_BOOKS = 100;
const SHORTLIST = 200;

/** Sharing the most counts 1. A word counts against a tag as rare. The form is a series, or a book on its own. */
const SIMILARITY = {
  word: 0.2,
  sameTime: 0.7,
  sameLanguage: 0.15,
  sameForm: 0.1,
  fame: 0.15,
  authorInField: 0.04,
};
/** More fame than this comes from editions, which say nothing of likeness. */
const ENOUGH_FAME = 400;

type Candidate = [num: number, work: number, fame: number, year: number, facets: string, author: string];

function rarity(catalog: Snapshot, books: number): number {
  return Math.log(1 + catalog.bookCount() / books);
}

/** The synopsis' rarest and most repeated words, but for the book's own title and authors. */
function tellingWords(catalog: Snapshot, { description, title, authors }: FullBook): Clause[] {
  const own = new Set(fold([title, ...authors.map(({ name }) => name)].join(' ')).split(' '));
  const times = new Map<string, number>();
  for (const word of fold(description?.slice(0, SYNOPSIS_CHARACTERS) ?? '').split(' '))
    if (word.length > 3 && !own.has(word)) times.set(word, (times.get(word) ?? 0) + 1);
  return [...times]
    .map(([word, count]) => ({ expression: `"${word}"`, books: catalog.frequency(word), count }))
    .sort((a, b) => (a.books + RARE_WORD_BOOKS) / a.count - (b.books + RARE_WORD_BOOKS) / b.count)
    .slice(0, MAX_WORDS);
}

/** For each book, the summed rarity of the clauses that it matches. Those past the budget are left out. */
function sharedRarity(
  catalog: Snapshot,
  filter: Filter,
  clauses: Clause[],
  budget: number,
): Map<number, number> {
  const scores = new Map<number, number>();
  for (const clause of clauses) {
    if (budget <= 0 || (scores.size > 0 && clause.books > budget)) continue;
    const nums = catalog.rowids('body', matchExpression(catalog, [clause], filter), budget);
    const books = Math.max(nums.length, clause.books);
    const score = rarity(catalog, books);
    for (const num of nums) scores.set(num, (scores.get(num) ?? 0) + score);
    budget -= books;
  }
  return scores;
}

function highest(scores: Map<number, number>, count: number): number[] {
  const least = new Float64Array(scores.values()).sort().at(-count) ?? 0;
  const [above, level]: [number[], number[]] = [[], []];
  scores.forEach((score, num) => score >= least && (score > least ? above : level).push(num));
  return above.concat(level).slice(0, count);
}

/** From 0 to 1. Ten years part two new books more than two old ones. */
function closeInTime(year: number | null, other: number): number {
  if (year === null) return 0;
  const age = Math.max(new Date().getFullYear() - year, 0);
  return 1 / (1 + Math.abs(year - other) / (2 + age / 5));
}

/** The books that share the most with this one, the likest first. */
function ranked(catalog: Snapshot, filter: Filter, book: FullBook): Candidate[] {
  const tags = inUse(
    catalog,
    book.tags.map((tag) => facetOf('tag', tag)),
  )
    .filter(({ books }) => books > 1)
    .sort((a, b) => a.books - b.books)
    .slice(0, MAX_TAGS);
  const scores = sharedRarity(
    catalog,
    filter,
    tags.map((tag) => anyFacet([tag])),
    TAG_ENTRIES,
  );
  const words = sharedRarity(catalog, filter, tellingWords(catalog, book), WORD_ENTRIES);
  words.forEach((score, num) => scores.set(num, (scores.get(num) ?? 0) + score * SIMILARITY.word));
  const candidates = catalog.json<Candidate[]>(
    `SELECT json_group_array(json_array(num, work, fame, year, heads.facets, heads.authors))
     FROM json_each(?) CROSS JOIN heads ON num = value CROSS JOIN listings USING (num)
     WHERE heads.id ${NOT_HIDDEN} AND heads.id <> ?`,
    JSON.stringify(highest(scores, SHORTLIST)),
    book.id,
  );

  // Tags too common to be read count too, now that there are few books to look at.
  const rarities = tags.map(({ facet, books }) => ({ facet, rarity: rarity(catalog, books) }));
  const shared = candidates.map(([num, , , , facets]) =>
    rarities.reduce(
      (sum, tag) => sum + (facets.includes(tag.facet) ? tag.rarity : 0),
      (words.get(num) ?? 0) * SIMILARITY.word,
    ),
  );
  const most = Math.max(...shared);
  const languages = [facetOf('language', book.language ?? ''), facetOf('noLanguage', '')];
  const byAuthor = new Map<string, number>();
  for (const [, , , , , author] of candidates) byAuthor.set(author, (byAuthor.get(author) ?? 0) + 1);
  const scoreOf = ([, , fame, year, facets, author]: Candidate, at: number): number =>
    shared[at]! / most +
    SIMILARITY.sameTime * closeInTime(book.year, year) +
    SIMILARITY.sameLanguage * Number(languages.some((language) => facets.includes(language))) +
    SIMILARITY.sameForm * Number(facets.includes(facetPrefix('series')) === Boolean(book.series)) +
    SIMILARITY.authorInField * Math.log2(byAuthor.get(author)!) +
    (SIMILARITY.fame * Math.min(fame, ENOUGH_FAME)) / ENOUGH_FAME;
  return candidates
    .map((candidate, at) => ({ candidate, score: scoreOf(candidate, at) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}

/** Where a reader would begin the series that a book is in. */
function firstOfSeries(catalog: Snapshot, filter: Filter, book: Book): Book {
  if (!book.series || (book.series.index ?? 1) <= 1) return book;
  const series = inUse(catalog, [facetPrefix('series') + book.series.id]);
  const first = catalog.json<Book | null>(
    `SELECT summary FROM contents WHERE num = (
       SELECT num FROM body CROSS JOIN listings ON num = body.rowid WHERE body MATCH ? AND series_index = 1 AND id ${NOT_HIDDEN})`,
    matchExpression(catalog, [anyFacet(series)], filter),
  );
  return first ?? book;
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
  const work = catalog.value<number>(
    'SELECT work FROM books JOIN heads USING (num) WHERE books.id = ?',
    book.id,
  );
  const taken = new Set([work, book.series?.id, ...book.authors.map(({ name }) => authorKey(name))]);
  const similar: Book[] = [];
  for (const [num, otherWork] of ranked(catalog, filter, book)) {
    const other = catalog.summary(num);
    const claims = [otherWork, other.series?.id, authorKey(other.authors[0]?.name ?? '')].filter(Boolean);
    if (isStray(other) || claims.some((claim) => taken.has(claim))) continue;
    for (const claim of claims) taken.add(claim);
    if (similar.push(firstOfSeries(catalog, filter, other)) === limit) break;
  }
  return works.present(similar, { text: '', filter });
}
