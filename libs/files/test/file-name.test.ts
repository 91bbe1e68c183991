import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fileNameOf, IN_TELEGRAM } from '../src';

const bookOf = (title: string, ...authors: string[]) => ({
  id: 'abc123',
  title,
  authors: authors.map((name) => ({ name })),
});
const inChat = (title: string, author = 'Marta Olmo') =>
  fileNameOf(bookOf(title, author), 'epub', IN_TELEGRAM);

it.each([
  ['Cien años de soledad'.normalize('NFD'), ['García Márquez'], 'Cien años de soledad - García Márquez.epub'],
  ['100% "Wolf"/Part\n2: <Why?>', [], '100% Wolf Part 2 Why.epub'],
  ['../../etc', ['Martin Luther King, Jr.', 'Other'], 'etc - Martin Luther King, Jr.epub'],
  ['???', [], 'abc123.epub'],
  ['Report\u202eexe.fdp', [], 'Report exe.fdp.epub'],
])('names %j rightly', (title, authors, expected) => {
  expect(fileNameOf(bookOf(title, ...authors), 'epub')).toBe(expected);
});

it('names a KEPUB as a Kobo wants it', () => {
  expect(fileNameOf(bookOf('Emma'), 'kepub')).toBe('Emma.kepub.epub');
});

it("cuts to Telegram's length only for Telegram, between words, and keeps the volume wherever it stands", () => {
  const late = 'The Clockmaker of the Northern Isles, Part 2, Apprentice to the Harbour Guild, Volume 3';
  expect(fileNameOf(bookOf(late, 'Marta Olmo'), 'epub')).toBe(`${late} - Marta Olmo.epub`);
  expect(inChat(late)).toMatch(/^The Clockmaker.*Part 2.*Volume 3 - Marta Olmo ~\w+\.epub$/);
  const early =
    'The History of England, Volume IV, from the Accession of James the Second to the Death of William';
  expect(inChat(early)).toMatch(/^The History of England, Volume IV.* William - Marta Olmo/);
  for (const word of inChat(early)
    .split(' - ')[0]!
    .split(/[ ,.]+/))
    expect(early.split(/[ ,]+/)).toContain(word);
  expect(inChat(`${'書'.repeat(100)}第三卷`, '魯迅')).toMatch(/^書+\.\.\. 書+第三卷 - 魯迅/);
});

it('tells apart titles that differ only in what is left out', () => {
  const around = (word: string) =>
    `${'Long words before '.repeat(5)}${word}${' and long words after'.repeat(5)}`;
  expect(inChat(around('Spring'))).not.toBe(inChat(around('Autumn')));
});

it('is valid anywhere, and keeps its extension, whatever the metadata', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
    fc.string({
      unit: fc.constantFrom('.', ' ', '/', '👩‍👩‍👧', '\u0301', '書', '7'),
      maxLength: 200,
      size: 'max',
    }),
  );
  const property = fc.property(text, text, fc.constantFrom('epub', 'fb2.zip'), (title, author, format) => {
    const [onDisk, short] = [undefined, IN_TELEGRAM].map((limit) =>
      fileNameOf(bookOf(title, author), format, limit),
    );
    for (const name of [onDisk!, short!]) {
      expect(name.endsWith(`.${format}`)).toBe(true);
      expect(name).not.toMatch(/^[. ]|[\p{Cc}\p{Cs}<>:"/\\|?*]/u);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
    }
    expect(short!.lastIndexOf('.')).toBeLessThanOrEqual(64);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
