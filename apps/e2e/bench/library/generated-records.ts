import type { BenchRecord } from './bench-record';
import { Random } from './random';

const COMMON_WORDS =
  'the of and a in to his her with is life history love story war man world new house night'.split(' ');
const ONSETS = 'b c d f g h j k l m n p r s t v w br ch cl dr fl gr pl sh st th tr'.split(' ');
const VOWELS = 'a e i o u a e i o ea ou ai'.split(' ');
const CODAS = ['', '', '', '', 'n', 'r', 's', 'l', 't', 'ng'];
const LANGUAGES = ['en', 'en', 'en', 'es', 'fr', 'de', 'it', 'pt', 'nl', 'fi'];
const JAPANESE_SHARE = 0.08;

const capitalized = (word: string): string => word[0]!.toUpperCase() + word.slice(1);
const repeat = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

/** Invented books whose words, authors and tags follow Zipf's law, as real ones do. */
export function* generatedRecords(count: number, seed: number): Generator<BenchRecord> {
  const random = new Random(seed);
  const invent = (syllables: number): string =>
    repeat(syllables, () => random.pick(ONSETS) + random.pick(VOWELS)).join('') + random.pick(CODAS);
  const words = [
    ...COMMON_WORDS,
    ...repeat(Math.round(600 * Math.sqrt(count)), (rank) => invent(rank < 200 ? 1 : random.between(2, 4))),
  ];
  const characters = [
    ...repeat(80, (at) => String.fromCodePoint(0x3042 + at)),
    ...repeat(2500, (at) => String.fromCodePoint(0x4e00 + at * 7)),
  ];
  const phrase = (low: number, high: number): string[] =>
    repeat(random.between(low, high), () => random.zipf(words));
  const name = (low: number, high: number): string => phrase(low, high).map(capitalized).join(' ');
  const firstNames = repeat(2000, () => capitalized(invent(2)));
  const authors = repeat(
    Math.ceil(count / 3),
    () => `${random.zipf(firstNames, 5)} ${capitalized(invent(random.between(2, 3)))}`,
  );
  const tags = repeat(Math.ceil(Math.sqrt(count) * 20), () => capitalized(random.zipf(words, 300)));
  const publishers = repeat(500, () => `${capitalized(invent(2))} Press`);

  for (let made = 0; made < count;) {
    const japanese = random.fraction() < JAPANESE_SHARE;
    const series = random.fraction() < 0.05 ? name(2, 4) : undefined;
    const shared = {
      authors: [random.fraction() < 0.035 ? authors[0]! : random.zipf(authors, 100)],
      tags: [...new Set(repeat(random.between(1, 5), () => random.zipf(tags)))],
      language: japanese ? 'ja' : random.zipf(LANGUAGES),
      publisher: random.zipf(publishers),
      series,
    };
    const volumes = series ? random.between(2, 9) : 1;
    for (let volume = 1; volume <= volumes && made < count; volume++, made++) {
      yield {
        ...shared,
        title: japanese
          ? repeat(random.between(3, 14), () => random.zipf(characters, 10)).join('')
          : name(2, random.between(2, 12)),
        seriesIndex: series ? volume : undefined,
        year: 2026 - Math.floor(random.fraction() ** 2 * 300),
        isbn: `978${String(made).padStart(10, '0')}`,
        rating: random.fraction() < 0.3 ? 2 * random.between(1, 5) : undefined,
        description: japanese
          ? undefined
          : repeat(random.between(3, 12), () => `${capitalized(phrase(8, 24).join(' '))}.`).join(' '),
      };
    }
  }
}
