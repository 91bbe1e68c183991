import type { BookMetadata, CoverSource } from '@anaquel/catalog';
import { FileFault, OpenFile, type ProblemCause, splitBookName } from '@anaquel/formats';
import { messageOf } from '@anaquel/platform';
import { normalizeMetadata } from '../metadata';
import { readComic } from './comic';
import { readEpub } from './epub';
import { readFb2 } from './fb2';
import type { FileReading, FormatReader } from './format-reader';
import { readMobi } from './mobi';
import { readOfficeDocument } from './office';
import { readPdf } from './pdf';
import { isPlaceholder } from './placeholders';
import { readSidecar } from './sidecar';
import { whyUnreadable } from './unreadable';

export interface FileProblem {
  file: string;
  cause: ProblemCause;
  detail: string;
  /** False when the file is of no use to a reader either. */
  usable: boolean;
}

export interface BookReading {
  metadata: BookMetadata;
  cover: CoverSource | null;
  /** Calibre's, from the sidecar. Identifiers inside books are reused too often to tell them apart. */
  uuid: string | null;
  addedAt: number | null;
  problems: FileProblem[];
}

/** The formats whose metadata is the most reliable come first. */
const READERS = new Map<string, FormatReader>([
  ['epub', readEpub],
  ['kepub', readEpub],
  ['fb2', readFb2],
  ['fb2.zip', readFb2],
  ['fbz', readFb2],
  ['azw3', readMobi],
  ['mobi', readMobi],
  ['azw', readMobi],
  ['azw4', readMobi],
  ['prc', readMobi],
  ['cbz', readComic],
  ['cbr', readComic],
  ['cb7', readComic],
  ['pdf', readPdf],
  ['docx', readOfficeDocument],
  ['odt', readOfficeDocument],
]);
const UNUSABLE: ProblemCause[] = ['empty', 'unreadable', 'damaged'];

function faultOf(error: unknown): FileFault {
  if (error instanceof FileFault) return error;
  const failure = error as NodeJS.ErrnoException;
  if (failure.syscall) return new FileFault('unreadable', whyUnreadable(failure));
  return new FileFault('bad-metadata', `The metadata cannot be read (${messageOf(error).slice(0, 200)}).`);
}

async function attempt<T>(
  folder: string,
  name: string,
  read: (file: OpenFile, name: string) => T | Promise<T>,
  problems: FileProblem[],
): Promise<T | undefined> {
  let file: OpenFile | undefined;
  try {
    file = new OpenFile(`${folder}/${name}`);
    return await read(file, name);
  } catch (error) {
    const { cause, message } = faultOf(error);
    problems.push({ file: name, cause, detail: message, usable: !UNUSABLE.includes(cause) });
    return undefined;
  } finally {
    file?.close();
  }
}

/** Each field from the first source that has it. */
function merge(best: BookMetadata, next: BookMetadata): BookMetadata {
  return {
    title: best.title,
    authors: best.authors.length > 0 ? best.authors : next.authors,
    series: best.series ?? next.series,
    tags: best.tags.length > 0 ? best.tags : next.tags,
    publisher: best.publisher ?? next.publisher,
    language: best.language ?? next.language,
    year: best.year ?? next.year,
    description: best.description ?? next.description,
    identifiers: { ...next.identifiers, ...best.identifiers },
    rating: best.rating ?? next.rating,
  };
}

/** Names are cached, and as slices of their document they would keep all of it in memory. JSON copies quickest. */
function withOwnNames(metadata: BookMetadata): BookMetadata {
  const { authors, series, tags } = metadata;
  return Object.assign(metadata, JSON.parse(JSON.stringify({ authors, series, tags })) as object);
}

async function readFiles(folder: string, files: string[], problems: FileProblem[]): Promise<FileReading[]> {
  const order = [...READERS.keys()];
  const byFormat = files.map((name) => ({ name, format: splitBookName(name)?.format ?? '' }));
  const readings: FileReading[] = [];
  for (const { name, format } of byFormat.sort((a, b) => order.indexOf(a.format) - order.indexOf(b.format))) {
    const reading = await attempt(folder, name, READERS.get(format) ?? ((): FileReading => ({})), problems);
    if (reading) readings.push(isPlaceholder(reading.title ?? '') ? { ...reading, title: null } : reading);
  }
  return readings;
}

function titleIn(fileName: string): string {
  return (splitBookName(fileName)?.stem ?? fileName).replaceAll('_', ' ');
}

/** For a book whose files must not be opened. */
export function readName(fileName: string): BookReading {
  const metadata = normalizeMetadata({}, titleIn(fileName));
  return { metadata, cover: null, uuid: null, addedAt: null, problems: [] };
}

/**
 * One book, from its sidecar, else from its files' own metadata, else from its file name.
 * Blocks while it reads, and never throws: a bad file is one of the `problems`.
 */
export async function readBook(
  folder: string,
  { files, sidecar }: { files: string[]; sidecar?: string },
): Promise<BookReading> {
  const problems: FileProblem[] = [];
  const beside = sidecar ? await attempt(folder, sidecar, readSidecar, problems) : undefined;
  const readings: FileReading[] = beside ? [beside] : [];
  if (!beside?.title) readings.push(...(await readFiles(folder, files, problems)));
  const [name = ''] = files;
  const title = readings.find((reading) => reading.title)?.title;
  const fileTitle = titleIn(name);
  const [best = {}, ...others] = readings;
  const metadata = others
    .map((reading) => normalizeMetadata(reading, fileTitle))
    .reduce(merge, normalizeMetadata(best.title ? best : { ...best, title }, fileTitle));
  return {
    metadata: withOwnNames(metadata),
    cover: readings.find((reading) => reading.cover)?.cover ?? null,
    uuid: beside?.uuid ?? null,
    addedAt: beside?.addedAt ?? null,
    problems,
  };
}
