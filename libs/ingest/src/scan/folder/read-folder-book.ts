import { join } from 'node:path';
import { type BookReading, type FileProblem, readBook, readName } from '../../formats';
import type { Scan } from '../scan';
import type { ProblemList } from '../problem-list';
import { fingerprint, type FolderBook, type FolderFile, pathIn } from './folder-book';

export interface FolderReading extends Omit<BookReading, 'problems'> {
  /** Those that can be offered. */
  files: FolderFile[];
  /** A file or the sidecar could not be read, so what the catalogue has may well be better. */
  doubtful: boolean;
  /** Read on first use: a book with a UUID seldom needs them. */
  fingerprints: () => string[];
}

function fingerprintsOf({ watchdog }: Scan, folder: string, files: FolderFile[]): string[] {
  return files.flatMap(({ name, size }) =>
    watchdog.during(() => {
      try {
        return fingerprint(join(folder, name), size);
      } catch {
        // The book then keeps its id by its path alone.
        return [];
      }
    }),
  );
}

/** Reads a book's metadata, and reports its bad files. */
export async function readFolderBook(
  scan: Scan,
  book: FolderBook,
  report: ProblemList,
): Promise<FolderReading> {
  const { version, sidecar } = book;
  const folder = join(scan.root, book.folder);
  const names = book.files.filter(({ size }) => size > 0).map(({ name }) => name);
  const [first = ''] = names;
  const fatal = report.fatal(version);
  const { metadata, cover, uuid, addedAt, problems } =
    fatal || !first
      ? readName(first)
      : await scan.watchdog.reading({ version, path: pathIn(book.folder, first) }, () =>
          readBook(folder, { files: names, sidecar }),
        );
  for (const { name, size } of book.files) {
    if (size === 0)
      problems.push({ file: name, cause: 'empty', detail: 'The file is empty.', usable: false });
  }

  const failure = (name?: string): FileProblem | undefined =>
    problems.find(({ file, usable }) => file === name && !usable);
  const files = book.files.filter(({ name }) => !failure(name));
  const leftOut = files.length === 0 ? 'book-left-out' : 'file-left-out';
  for (const { file, cause, detail, usable } of problems) {
    report.add({
      path: pathIn(book.folder, file),
      version,
      cause,
      detail,
      effect: usable ? 'listed' : leftOut,
    });
  }
  if (fatal) report.add(fatal);

  const unreachable = files.length === 0 && problems.some(({ cause }) => cause === 'unreadable');
  let fingerprints: string[] | undefined;
  return {
    metadata,
    cover,
    uuid,
    addedAt,
    files,
    doubtful: unreachable || failure(sidecar) !== undefined,
    fingerprints: () => (fingerprints ??= fingerprintsOf(scan, folder, files)),
  };
}
