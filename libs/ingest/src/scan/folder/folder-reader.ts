import { join } from 'node:path';
import { UNKNOWN_TAGS } from '@anaquel/catalog';
import { OpenFile, ZipArchive } from '@anaquel/formats';
import { type BookReading, type FileProblem, readParts, readSidecar } from '../../formats';
import type { ProblemList } from '../problem-list';
import type { Scan } from '../scan';
import { type Bars, SIDECAR } from './bars';
import { fingerprint, type FolderBook, type FolderFile, reportedPath } from './folder-book';
import { isFormatFolder } from './format-folders';

export interface FolderReading extends Omit<BookReading, 'problems' | 'tags' | 'formatsRead'> {
  /** Those that can be offered. */
  files: FolderFile[];
  /** The folders and the archive that it is in, as far as they may say something about it. */
  folders: string[];
  bars: Bars;
  /** A file or a sidecar could not be read, so what the catalogue has may well be better. */
  doubtful: boolean;
  /** Read on first use: a book with a UUID seldom needs them. */
  fingerprints: () => string[];
}

/** Reads the metadata of a folder's books, and reports their bad files. */
export class FolderReader {
  /** An archive's books come one after another. */
  private archive: { path: string; file: OpenFile; zip?: ZipArchive } | undefined;

  constructor(
    private readonly scan: Scan,
    private readonly report: ProblemList,
  ) {}

  async read(book: FolderBook): Promise<FolderReading> {
    const { scan, report } = this;
    const { version, sidecar } = book;
    const folder = join(scan.root, book.folder);
    const open = (name: string): OpenFile =>
      book.archive ? this.zipAt(join(folder, book.archive)).open(name) : new OpenFile(`${folder}/${name}`);
    const filled = book.files.filter(({ size }) => size > 0);
    const path = reportedPath(book, filled[0]?.name ?? '');
    const folders = scan.order.own
      ? []
      : path
          .split('/')
          .slice(0, -1)
          .filter((name) => !isFormatFolder(name));
    const fatal = report.fatal(version);
    const { problems, tags, formatsRead, ...reading } = await scan.watchdog.reading({ version, path }, () =>
      readParts({ folder, folders, files: filled, sidecar, open, namesOnly: fatal !== undefined }),
    );
    for (const { name, size } of book.files) {
      if (size === 0)
        problems.push({ file: name, cause: 'empty', detail: 'The file is empty.', usable: false });
    }

    const failure = (name: string): FileProblem | undefined =>
      problems.find(({ file, usable }) => file === name && !usable);
    const files = book.files.filter(({ name }) => !failure(name));
    const leftOut = files.length === 0 ? 'book-left-out' : 'file-left-out';
    for (const { file, cause, detail, usable } of problems) {
      report.add({
        path: reportedPath(book, file),
        version,
        cause,
        detail,
        effect: usable ? 'listed' : leftOut,
      });
    }
    if (fatal) report.add(fatal);

    const tagsOf = (file: () => OpenFile): string[] =>
      scan.orNull(() => file().use(readSidecar).tags ?? []) ?? [UNKNOWN_TAGS];
    const ofSidecars = [
      ...(sidecar ? [reading.hasSidecar ? [] : [UNKNOWN_TAGS]] : []),
      ...(book.neighbours ?? []).map((name) => tagsOf(() => open(name))),
      ...(book.outerNeighbours ?? []).map((outer) => tagsOf(() => new OpenFile(join(scan.root, outer)))),
    ];
    const badSidecar = ofSidecars.some(([tag]) => tag === UNKNOWN_TAGS);
    const sources = ofSidecars.length > 0 && !badSidecar ? [SIDECAR, ...formatsRead] : formatsRead;
    const unreachable = files.length === 0 && problems.some(({ cause }) => cause === 'unreadable');
    let fingerprints: string[] | undefined;
    return Object.assign(reading, {
      files,
      folders,
      bars: {
        tags: tags.concat(
          ofSidecars
            .flat()
            .map((tag) => tag.trim())
            .filter(Boolean),
        ),
        sources,
        outsider: book.outsider,
      },
      doubtful: unreachable || badSidecar,
      // Without any, the book keeps its id by its path alone.
      fingerprints: () =>
        (fingerprints ??= files.flatMap(
          (file) => scan.orNull(() => fingerprint(join(folder, file.name), file)) ?? [],
        )),
    });
  }

  close(): void {
    this.archive?.file.close();
    this.archive = undefined;
  }

  private zipAt(path: string): ZipArchive {
    if (this.archive?.path !== path) this.close();
    const archive = (this.archive ??= { path, file: new OpenFile(path) });
    return (archive.zip ??= new ZipArchive(archive.file));
  }
}
