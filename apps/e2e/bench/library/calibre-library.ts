import { type CalibreBook, CalibreLibrary, coverImage, epub } from '@anaquel/fixtures';
import type { BenchRecord } from './bench-record';

const FIRST_ADDED = Date.UTC(2015, 0, 1);
const PDF_EVERY = 50;

/** metadata.db and, with `files`, each book's OPF, cover and a small EPUB. */
export function writeCalibreLibrary(root: string, records: Iterable<BenchRecord>, files: boolean): void {
  const cover = coverImage({ width: 120, height: 180 });
  const contents = epub({ title: 'A small book' });
  function* books(): Generator<CalibreBook> {
    let made = 0;
    for (const { isbn, ...record } of records) {
      yield {
        ...record,
        cover,
        identifiers: isbn ? { isbn } : {},
        addedAt: new Date(FIRST_ADDED + ++made * 60_000),
        formats: { epub: contents, ...(made % PDF_EVERY === 0 && { pdf: `%PDF-1.4 ${made}` }) },
      };
    }
  }
  CalibreLibrary.create(root, books(), { files, opfs: files });
}
