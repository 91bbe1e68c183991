import { type CalibreBook, CalibreLibrary, coverImage, epub } from '@anaquel/fixtures';
import type { BenchRecord } from './bench-record';

/** `database` is metadata.db alone; `files` adds each book's OPF, cover and a small EPUB. */
export type LibraryKind = 'database' | 'files';

const FIRST_ADDED = Date.UTC(2015, 0, 1);
const PDF_EVERY = 50;

export function writeCalibreLibrary(root: string, records: Iterable<BenchRecord>, kind: LibraryKind): void {
  const files = kind === 'files';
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
