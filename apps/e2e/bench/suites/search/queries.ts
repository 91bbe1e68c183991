import type { Bench } from '../../bench';
import type { BenchRecord } from '../../library/bench-record';
import { Random } from '../../library/random';

export interface Found {
  title: string;
  authors: string[];
}

export interface Query {
  kind: string;
  text: string;
  /** Absent for queries that are only timed. */
  isWanted?: (found: Found) => boolean;
}

export const COMMON_QUERIES = [
  'love',
  'the history of',
  'a',
  'the',
  'life',
  'war',
  'the story of a',
  'of the',
  'new',
  'man and',
];
const SAMPLED_BOOKS = 40_000;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const plain = (text = ''): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const wordsOf = (text: string, letters: number): string[] =>
  (text.match(/\p{L}+/gu) ?? []).filter((word) => word.length >= letters);
const isJapanese = ({ language }: BenchRecord): boolean => language === 'ja';

function withTypo(word: string, random: Random): string {
  const at = random.between(0, word.length - 2);
  const [before, after] = [word.slice(0, at), word.slice(at + 1)];
  const letter = random.pick(LETTERS.replace(word[at]!.toLowerCase(), ''));
  return (
    before +
    random.pick([after, letter + after, letter + word[at]! + after, after[0]! + word[at]! + after.slice(1)])
  );
}

/** How a reader who wants this book might ask; nothing when the book does not suit the kind. */
const KINDS: Record<string, (book: BenchRecord, random: Random) => string | undefined | false> = {
  'full title': ({ title }) => title,
  // `Unknown` is what Calibre writes for a book with no author.
  author: ({ authors }) => authors[0] !== 'Unknown' && authors[0],
  'word and surname': (book) => {
    const [longest] = wordsOf(book.title, 3).sort((a, b) => b.length - a.length);
    const surname = wordsOf(book.authors[0] ?? '', 2).at(-1);
    return !isJapanese(book) && longest && surname && `${longest} ${surname}`;
  },
  'start of a title': ({ title }, random) => [...title].slice(0, random.between(1, 20)).join(''),
  'synopsis words': ({ description = '' }, random) => {
    const words = random.shuffled([...new Set(wordsOf(description.toLowerCase(), 5))]);
    return words.length >= 3 && words.slice(0, 3).join(' ');
  },
  'title with a typo': (book, random) => {
    const word = !isJapanese(book) && random.pick(wordsOf(book.title, 5));
    return word && book.title.replace(word, withTypo(word, random));
  },
  'inside Japanese': (book, random) => {
    const characters = [...book.title];
    const start = random.between(1, characters.length - 4);
    return isJapanese(book) && characters.length >= 6 && characters.slice(start, start + 4).join('');
  },
};

/** Books with the same title cannot be told apart by it, nor one author's books by the name. */
function wanted(kind: string, { title, authors }: BenchRecord): Query['isWanted'] {
  const byAuthor = (found: Found): boolean =>
    !authors[0] || found.authors.some((name) => plain(name) === plain(authors[0]));
  const titled = (found: Found): boolean => plain(found.title) === plain(title);
  if (kind === 'author') return byAuthor;
  return kind === 'word and surname' ? (found) => titled(found) && byAuthor(found) : titled;
}

/** An even, shuffled mix of the eight kinds. */
export function mixedQueries(bench: Bench, perKind: number): Query[] {
  const random = new Random(bench.seed + 1);
  const books: BenchRecord[] = [];
  for (const book of bench.records()) if (random.fraction() * bench.books < SAMPLED_BOOKS) books.push(book);

  const queries = Object.entries(KINDS).flatMap(([kind, ask]) => {
    const made: Query[] = [];
    for (let tries = 0; made.length < perKind && tries < perKind * 100; tries++) {
      const book = random.pick(books);
      const text = ask(book, random);
      if (text && text.trim() && text.length <= 256) made.push({ kind, text, isWanted: wanted(kind, book) });
    }
    return made;
  });
  const common = Array.from({ length: perKind }, () => ({
    kind: 'common words',
    text: random.pick(COMMON_QUERIES),
  }));
  return random.shuffled([...queries, ...common]);
}
