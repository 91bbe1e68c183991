import { epub } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import { bookOf, eachDriver, sha256, Stage } from './stage';

const book = { title: 'Cien años de soledad', authors: ['Gabriel García Márquez'] };
const bytes = epub({ ...book, padding: 600_000 });
const books = [bookOf('Emma'), { ...book, formats: { epub: bytes, pdf: 'Another format' } }, bookOf('Kim')];

describe.each(['polling', 'webhook'] as const)('by %s', (updates) => {
  eachDriver('from a search in the chat to the book', (driver) => {
    const stage = new Stage(books, { driver, updates });

    it('uploads the right bytes for the first reader, and sends them by id to the next', async () => {
      const [ana, bea] = [stage.telegram.user(), stage.telegram.user()];
      for (const [reader, words] of [
        [ana, 'soledad'],
        [bea, '/search cien anos marquez'],
      ] as const) {
        const results = await reader.ask(words);
        expect(results.text).toContain(book.title);
        await reader.chat.waitFor(({ labels }) => labels.some((label) => /EPUB.*60\d kB/.test(label)));
        await reader.tap(/EPUB/);
        await reader.chat.waitForDocument();
      }
      const document = { name: `${book.title} - ${book.authors[0]}.epub`, sha256: sha256(bytes) };
      expect(stage.telegram.documents).toMatchObject([
        { ...document, chatId: ana.id, uploaded: true },
        { ...document, chatId: bea.id, uploaded: false },
      ]);
      expect(stage.telegram.webhook !== null).toBe(updates === 'webhook');
      expect(stage.telegram.refusals).toEqual([]);
    });
  });
});
