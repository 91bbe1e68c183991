import { fb2, mobi, zip } from '@anaquel/fixtures';
import { FileFault } from '@anaquel/formats';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { convert, FB2, newKindleBook, oldKindleBook, openEpub, picture } from './converted';
import { mobi6 } from './kindle-books';

const open = async (from: string, book: Buffer | string) => openEpub(await convert(from, book));

it.each([
  ['fb2', FB2],
  ['fb2', Buffer.from(`\ufeff${FB2.replace('utf-8', 'utf-16')}`, 'utf16le')],
  ['fb2.zip', zip({ 'book.fb2': FB2 })],
])('keeps the chapters, notes and pictures of a FictionBook (%s %#)', async (from, bytes) => {
  const book = await open(from, bytes);
  expect(book.texts).toEqual(['ПриливМоре & соль[1] Lost map', 'Ночь*Тихо', '1 Крупная']);
  expect(book.contents()).toEqual([
    ['Прилив', expect.stringMatching(/^Прилив Море/)],
    ['Ночь', 'Ночь * Тихо'],
  ]);
  expect(book.links()).toEqual({ '[1]': '1 Крупная', '*': '1 Крупная', 1: '[1] Lost map' });
  expect(book.pictures).toEqual([picture]);
  expect(String(book.files['book.opf'])).toContain('href="picture1.png" media-type="image/png"');
});

describe.each(['none', 'palmDoc', 'huffman'] as const)('a Kindle book packed with %s', (packing) => {
  it('keeps the text, links and pictures of the old format, as valid XHTML', async () => {
    const book = await open('mobi', oldKindleBook(packing));
    expect(book.texts).toEqual(['Marea Redes', `Uno${'ñandú '.repeat(30)}nota`, 'DossueltoGruesafin']);
    expect(book.contents()).toEqual([
      ['Marea', expect.stringMatching(/^Uno /)],
      ['Redes', 'Dos suelto Gruesa fin'],
    ]);
    expect(book.links()['nota']).toBe('Gruesa fin');
    expect(book.pictures).toEqual([picture]);
    expect(book.html).toContain('<div class="was-i"><p style="text-align:justify;text-indent:2em">');
    expect(book.html).toContain('<ul><li>suelto');
    expect(book.html).not.toMatch(/script|alert/);
  });

  it('keeps the pages, links, pictures and style of the new format', async () => {
    const book = await open('azw3', newKindleBook(packing));
    expect(book.contents()).toEqual([
      ['Marea', 'Café nota'],
      ['Redes', 'Dos Gruesa'],
    ]);
    expect(book.links()).toEqual({ nota: 'Gruesa' });
    expect(book.pictures).toEqual([picture]);
    expect(String(book.files['page1.xhtml'])).toContain('<link rel="stylesheet" href="flow1.css"/>');
    expect(String(book.files['flow1.css'])).toBe('.a { background: url(resource1.png) }');
    expect(book.html).not.toMatch(/onclick|aid=/);
  });
});

describe('a text file', () => {
  const sentence = 'El niño miró el mar, que aún olía a sal y a leña, y después siguió su camino';
  const clean = `Capítulo I\n${sentence}.\n¿Y después?\nCapítulo II\n${sentence} otra vez.\n`;
  const wrapped = (gap: string) => clean.replaceAll('\n', gap).replace(/(mar,|leña,) /g, '$1\n');

  it.each([
    ['with a paragraph on each line', clean],
    ['from Windows', Buffer.from(clean.replaceAll('\n', '\r\n'), 'latin1')],
    ['in UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['with a byte-order mark', `\ufeff${clean}`],
    ['wrapped, with blank lines', wrapped('\n\n')],
    ['wrapped, with indents', wrapped('\n   ')],
  ])('%s gives the same book', async (_, text) => {
    const book = await open('txt', text);
    expect(book.contents().map(([title]) => title)).toEqual(['Capítulo I', 'Capítulo II']);
    expect(book.html).toContain(`<p>${sentence}.</p><p>¿Y después?</p></body>`);
  });

  it('with no chapters is cut into pages that an e-reader can open', async () => {
    const { texts } = await open('txt', `${sentence}.\n`.repeat(4000));
    expect(texts.length).toBeGreaterThan(2);
    expect(texts.join('')).toBe(`${sentence}.`.repeat(4000));
  });
});

it.each([
  ['mobi', mobi({ drm: true }), 'encrypted'],
  ['azw', 'TPZ0 a Topaz book', 'encrypted'],
  ['mobi', oldKindleBook().subarray(0, 400), 'damaged'],
  ['fb2', fb2({ title: 'Cut' }).subarray(0, -30), 'damaged'],
  ['txt', ' \n', 'empty'],
  ['txt', Buffer.from('\xff\xfe\0\0a\0\0\0b\0\0\0', 'latin1'), 'bad-metadata'],
  ['txt', Buffer.alloc(25 * 2 ** 20, 'a'), 'too-large'],
])('names what is wrong with a book (%s %#)', async (from, bytes, cause) => {
  await expect(convert(from, bytes)).rejects.toMatchObject({ cause });
});

it('keeps the text of a book that never closes its tags', async () => {
  const { texts } = await open('mobi', mobi6('<font size=2><b>x'.repeat(3000), { picture }));
  expect(texts).toEqual(['x'.repeat(3000)]);
});

it.each([
  ['fb2', Buffer.from(FB2)],
  ['mobi', oldKindleBook('palmDoc')],
  ['azw3', newKindleBook('huffman')],
  ['txt', Buffer.from('Chapter 1\n\nA line\nand another.\n\n  Indented.\n')],
])('turns a corrupt %s into a book or a reason', (from, bytes) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(255)), {
        minLength: 1,
        maxLength: 30,
        size: 'max',
      }),
      async (changes) => {
        const corrupt = Buffer.from(bytes);
        for (const [at, byte] of changes) corrupt[at] = byte;
        const outcome = await convert(from, corrupt, { to: 'kepub' }).catch((error) => error);
        if (outcome instanceof Error) expect(outcome, outcome.stack).toBeInstanceOf(FileFault);
        else expect(openEpub(outcome).texts).not.toEqual([]);
      },
    ),
    { seed: 1, numRuns: Number(process.env['FUZZ_RUNS'] ?? 100) },
  ),
);
