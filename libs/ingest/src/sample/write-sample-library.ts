import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENGLISH_BOOKS } from './english-books';
import { LIGHTHOUSE_LIBRARY } from './lighthouse-library';
import { sampleEpub, titleOf } from './sample-epub';
import { SPANISH_BOOKS } from './spanish-books';

const HOUR_SECONDS = 3600;

/** Leaves alone the files that are already right, so that a restart changes no book. */
export function writeSampleLibrary(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const shelves = [
    ['en', [LIGHTHOUSE_LIBRARY, ...ENGLISH_BOOKS]],
    ['es', SPANISH_BOOKS],
  ] as const;
  for (const [language, books] of shelves) {
    for (const [place, book] of books.entries()) {
      const path = join(folder, `${titleOf(book)}.epub`);
      const bytes = sampleEpub(book, language);
      if (existsSync(path) && readFileSync(path).equals(bytes)) continue;
      writeFileSync(path, bytes);
      // Dated in the past, so that none looks half copied and "newest" mixes the languages.
      const time = Date.now() / 1000 - (book.chapters ? 0.5 : place + 1) * HOUR_SECONDS;
      utimesSync(path, time, time);
    }
  }
}
