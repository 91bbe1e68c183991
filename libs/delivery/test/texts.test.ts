import type { Book } from '@anaquel/catalog';
import { describe, expect, it } from 'vitest';
import { bookCaption } from '../src';

function bookOf(title: string, authors: string[] = [], rest: Partial<Book> = {}) {
  return { id: 'abc123', title, authors: authors.map((name) => ({ id: name, name })), ...rest } as Book;
}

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
