import { join } from 'node:path';
import type { Found } from '../inventory';
import type { Scan } from '../scan';
import type { Wanted } from '../protocol';
import { bookOf } from './folder-book';

const STRIDE = 100;

/** Where a book's metadata mostly is: in its sidecar, or else at the ends of its files. */
function partsOf(root: string, found: Found): Wanted[] {
  const { folder, archive, sidecar, files } = bookOf(found);
  if (archive) return [];
  if (sidecar) return [{ file: join(root, folder, sidecar), near: 0 }];
  return files.flatMap(({ name, size }) =>
    [0, size].map((near) => ({ file: join(root, folder, name), near })),
  );
}

/**
 * Yields `books`, and has the next ones' files fetched meanwhile, so that the scan does not wait for the disk
 * one file at a time. It asks for nothing while all that is read comes from the system's cache.
 */
export function* readingAhead(scan: Scan, books: Iterable<Found>): Generator<Found> {
  const queued: Found[] = [];
  let diskReads = process.resourceUsage().fsRead;
  for (const book of books) {
    if (queued.push(book) < STRIDE * 2) continue;
    const before = diskReads;
    diskReads = process.resourceUsage().fsRead;
    if (diskReads > before) scan.readAhead(queued.slice(STRIDE).flatMap((next) => partsOf(scan.root, next)));
    yield* queued.splice(0, STRIDE);
  }
  yield* queued;
}
