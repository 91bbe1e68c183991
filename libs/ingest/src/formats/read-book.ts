import { posix } from 'node:path';
import { type BookMetadata, type CoverSource, fold } from '@anaquel/catalog';
import { OpenFile, openFolderArchive, type ProblemCause, splitBookName } from '@anaquel/formats';
import { dependsOnTimeZone, normalizeMetadata } from '../metadata';
import { readComic } from './comic';
import { readEpub, readEpubEntries } from './epub';
import { readFb2 } from './fb2';
import { readFileName } from './file-name';
import type { FileReading, FormatReader } from './format-reader';
import { readMobi } from './mobi';
import { readOfficeDocument } from './office';
import { readPdf } from './pdf';
import { isPlaceholder } from './placeholders';
import { readSidecar, uuidIn } from './sidecar';
import { faultOf } from './unreadable';

export interface FileProblem {
  file: string;
  cause: ProblemCause;
  detail: string;
  /** False when the file is of no use to a reader either. */
  usable: boolean;
}

/** A book's files, wherever they are kept. */
export interface BookParts {
  /** Where those that are `unpacked` are. */
  folder: string;
  /** The names of the folders that the book is in, outermost first. */
  folders: string[];
  files: { name: string; format: string; unpacked?: true }[];
  sidecar?: string;
  open: (name: string) => OpenFile;
  /** For a book whose files must not be opened. */
  namesOnly?: boolean;
}

export interface BookReading {
  metadata: BookMetadata;
  cover: CoverSource | null;
  /** Its own sidecar was read, and is sound. */
  hasSidecar: boolean;
  /** Neither a sidecar nor a file gave a title. */
  isNamedByPath: boolean;
  /** Calibre's, from the sidecar. */
  uuid: string | null;
  /** The one that Calibre wrote into a file as it exported it. A book's other identifiers are reused too often. */
  exportedUuid: string | null;
  addedAt: number | null;
  /** Those of every source, where `metadata` has the best one's. */
  tags: string[];
  formatsRead: string[];
  /** Its files disagree on the title or the author. */
  differentBooks: boolean;
  dependsOnTimeZone: boolean;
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

async function attempt<T>(
  name: string,
  read: () => T | Promise<T>,
  problems: FileProblem[],
): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    const { cause, message } = faultOf(error);
    problems.push({ file: name, cause, detail: message, usable: !UNUSABLE.includes(cause) });
    return undefined;
  }
}

/** Each field from the first source that has it. */
function merge(best: BookMetadata, next: BookMetadata): BookMetadata {
  return {
    ...next,
    ...best,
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

async function readFile(
  { folder, open }: BookParts,
  { name, format, unpacked }: BookParts['files'][number],
): Promise<FileReading> {
  if (unpacked) {
    const { cover, ...fields } = readEpubEntries(openFolderArchive(`${folder}/${name}`), name);
    return {
      ...fields,
      cover: cover?.kind === 'zip-entry' ? { kind: 'image', file: `${name}/${cover.entry}` } : null,
    };
  }
  const file = open(name);
  try {
    return (await READERS.get(format)?.(file, name)) ?? {};
  } finally {
    file.close();
  }
}

/** By format, the most reliable first. */
async function readFiles(parts: BookParts, problems: FileProblem[]): Promise<Map<string, FileReading>> {
  const order = [...READERS.keys()];
  const readings = new Map<string, FileReading>();
  for (const file of parts.files.toSorted((a, b) => order.indexOf(a.format) - order.indexOf(b.format))) {
    const reading = await attempt(file.name, () => readFile(parts, file), problems);
    if (reading)
      readings.set(file.format, isPlaceholder(reading.title ?? '') ? { ...reading, title: null } : reading);
  }
  return readings;
}

function disagree(readings: FileReading[]): boolean {
  const words = (text: string): string[] => fold(text).split(' ').filter(Boolean);
  const within = (a: string[], b: string[]): boolean => a.every((word) => b.includes(word));
  const [first, ...others] = readings
    .filter(({ title }) => title)
    .map(({ title, authors }) => ({ title: words(title ?? ''), authors: words(authors?.join(' ') ?? '') }));
  return others.some(({ title, authors }) => {
    const shareAuthor =
      authors.length * first!.authors.length === 0 || authors.some((word) => first!.authors.includes(word));
    return !shareAuthor || !(within(title, first!.title) || within(first!.title, title));
  });
}

function fromName({ files: [file], folders }: BookParts): FileReading {
  const name = posix.basename(file?.name ?? '').replace(/(?<!\.fb2)\.zip$/i, '');
  return readFileName(splitBookName(name)?.stem ?? name, folders, file?.format.startsWith('cb') ?? false);
}

/**
 * One book, from its sidecar, else from its files' own metadata, else from its name and folders.
 * Blocks while it reads, and never throws: a bad file is one of the `problems`.
 */
export async function readParts(parts: BookParts): Promise<BookReading> {
  const { sidecar, open, namesOnly } = parts;
  const problems: FileProblem[] = [];
  const beside =
    sidecar && !namesOnly
      ? await attempt(sidecar, () => open(sidecar).use(readSidecar), problems)
      : undefined;
  const inFiles =
    beside?.title || namesOnly ? new Map<string, FileReading>() : await readFiles(parts, problems);
  const readings: FileReading[] = [...(beside ? [beside] : []), ...inFiles.values()];
  const differentBooks = inFiles.size > 1 && disagree(readings);
  const isNamedByPath = !readings.some(({ title }) => title);
  if (isNamedByPath) readings.push(fromName(parts));
  const title = readings.find((reading) => reading.title)?.title;
  const sources = readings.map((reading) =>
    normalizeMetadata({ ...reading, title }, parts.files[0]?.name ?? ''),
  );
  const exported = readings
    .flatMap(({ identifiers }) => identifiers ?? [])
    .find(([scheme, value]) => /^calibre/i.test(scheme || value));
  return {
    metadata: withOwnNames(sources.reduce(merge)),
    cover: readings.find((reading) => reading.cover)?.cover ?? null,
    hasSidecar: beside !== undefined,
    isNamedByPath,
    uuid: beside?.uuid ?? null,
    exportedUuid: uuidIn(exported?.[1]),
    addedAt: beside?.addedAt ?? null,
    tags: sources.flatMap(({ tags, bars = [] }) => tags.concat(bars)),
    formatsRead: [...inFiles.keys()],
    differentBooks,
    dependsOnTimeZone: readings.some(({ date }) => dependsOnTimeZone(date)),
    problems,
  };
}

/** `readParts` for plain files in one folder. */
export function readBook(
  folder: string,
  { files, sidecar }: { files: string[]; sidecar?: string },
): Promise<BookReading> {
  return readParts({
    folder,
    folders: [],
    files: files.map((name) => ({ name, format: splitBookName(name)?.format ?? '' })),
    sidecar,
    open: (name) => new OpenFile(`${folder}/${name}`),
  });
}
