import type { Book } from '@anaquel/catalog';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bookCaption, pickFormat } from '../src';
import { fileNameOf } from '../src/texts/file-name';

function bookOf(title: string, authors: string[] = [], rest: Partial<Book> = {}) {
  return { id: 'abc123', title, authors: authors.map((name) => ({ id: name, name })), ...rest } as Book;
}

describe("a file's name", () => {
  it.each([
    [
      'Cien años de soledad'.normalize('NFD'),
      ['García Márquez'],
      'Cien años de soledad - García Márquez.epub',
    ],
    ['100% "Wolf"/Part\n2: <Why?>', [], '100% Wolf Part 2 Why.epub'],
    ['../../etc', ['Martin Luther King, Jr.', 'Other'], 'etc - Martin Luther King, Jr.epub'],
    ['???', [], 'abc123.epub'],
    ['Report\u202eexe.fdp', [], 'Report exe.fdp.epub'],
    ['書'.repeat(100), ['魯迅'], `${'書'.repeat(59)} - 魯迅.epub`],
  ])('of %j is right', (title, authors, expected) => {
    expect(fileNameOf(bookOf(title, authors), 'epub')).toBe(expected);
  });

  it('is valid anywhere, and keeps its extension, whatever the metadata', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
      fc.string({ unit: fc.constantFrom('.', ' ', '/', '👩‍👩‍👧', '\u0301', '書'), maxLength: 200, size: 'max' }),
    );
    const property = fc.property(text, text, fc.constantFrom('epub', 'fb2.zip'), (title, author, format) => {
      const name = fileNameOf(bookOf(title, [author]), format);
      expect(name.endsWith(`.${format}`)).toBe(true);
      expect(name).not.toMatch(/^[. ]|[\p{Cc}\p{Cs}<>:"/\\|?*]/u);
      expect(name.lastIndexOf('.')).toBeLessThanOrEqual(64);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });
});

describe('a caption', () => {
  it("is in the reader's language, and takes the book's text as it is", async () => {
    const series = { id: 's', name: '$t(link.offer)', index: 1.5 };
    const book = bookOf('<b>A & B</b>', ['{{authors}}', 'Ana'], { series });
    expect(await bookCaption(book, 'es')).toBe(
      '<b>A & B</b>\nde {{authors}}, Ana\n$t(link.offer), libro 1,5',
    );
  });

  it('stays within the limit', async () => {
    const series = { id: 's', name: '😀'.repeat(900), index: 2000 };
    const caption = await bookCaption(
      bookOf('t'.repeat(900), Array(40).fill('Ann Author'), { series }),
      'en',
    );
    expect(caption.length).toBeLessThanOrEqual(1024);
    expect(caption).toMatch(/😀…, book 2000$/);
  });
});

it('picks the preferred format, or else the first', () => {
  const pick = (formats: string[], preferred: string | null) =>
    pickFormat({ files: formats.map((format) => ({ format, name: '', size: 1, version: '' })) }, preferred)
      ?.format;
  expect([pick(['epub', 'pdf'], 'PDF'), pick(['epub', 'pdf'], 'mobi'), pick(['djvu'], null)]).toEqual([
    'pdf',
    'epub',
    'djvu',
  ]);
});
