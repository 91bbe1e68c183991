import type { FullBook } from '@anaquel/catalog';

export function bookWith(formats: string[], more: Partial<FullBook> = {}) {
  return {
    ...{ id: 'b1', title: 'Emma', authors: [], series: null, year: null, language: null, addedAt: 0 },
    ...{ tags: [], publisher: null, identifiers: {}, description: null, languages: [], columns: [] },
    files: formats.map((format) => ({ format, name: `book.${format}`, size: 2000, version: '1' })),
    ...more,
  } as FullBook;
}
