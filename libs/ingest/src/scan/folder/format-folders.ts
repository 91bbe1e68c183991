import { digest } from '../../ids';
import { type FolderBook, pathIn, placeInVersion } from './folder-book';
import { repeatsFormat } from './group-files';

const FORMAT_FOLDER =
  /^[._]?(k?epub[23]?|pdf|mobi|azw3?|kf[8x]|kindle|kobo|fb2|cb[rz7]|djvu|txt|rtf|docx?|odt|lit)s?([ _-](files|format|version|books))?$/i;

/** `EPUB`, `PDFs`, `Kindle`: a folder that sorts books by format, and says nothing else about them. */
export function isFormatFolder(name: string): boolean {
  return FORMAT_FOLDER.test(name);
}

function joined(parts: FolderBook[]): FolderBook {
  const [first] = parts as [FolderBook];
  const steps = first.folder.split('/');
  const shared = steps.findIndex((step, index) =>
    parts.some(({ folder }) => folder.split('/')[index] !== step),
  );
  const folder = steps.slice(0, shared < 0 ? undefined : shared).join('/');
  const from = (part: FolderBook, name: string): string =>
    pathIn(part.folder, name).slice(folder ? folder.length + 1 : 0);
  const all = (names: (part: FolderBook) => (string | undefined)[]): string[] =>
    parts.flatMap((part) => names(part).flatMap((name) => (name ? from(part, name) : [])));
  const [sidecar, ...otherSidecars] = all((part) => [part.sidecar]);
  const fresh = parts.flatMap((part) => part.fresh ?? []);
  return {
    folder,
    key: first.key,
    files: parts.flatMap((part) => part.files.map((file) => ({ ...file, name: from(part, file.name) }))),
    sidecar,
    cover: all((part) => [part.cover])[0],
    neighbours: [...otherSidecars, ...all((part) => part.neighbours ?? [])],
    outerNeighbours: parts.flatMap((part) => part.outerNeighbours ?? []),
    parts,
    version: placeInVersion(first.version) + digest(parts.map(({ version }) => version).join()),
    fresh: fresh[0] && { at: fresh[0].at, files: fresh.flatMap(({ files }) => files) },
  };
}

/** Makes one book of files that have one name, each in its format's folder, unless they were found to be `apart`. */
export function* joinFormats(
  books: Iterable<FolderBook>,
  apart: (book: FolderBook) => boolean,
): Generator<FolderBook> {
  const byKey = new Map<string, FolderBook[]>();
  for (const book of books) {
    if (book.key.includes('/')) yield book;
    else byKey.set(book.key, [...(byKey.get(book.key) ?? []), book]);
  }
  for (const parts of byKey.values()) {
    yield* parts.length === 1 || repeatsFormat(parts) || parts.every(apart) ? parts : [joined(parts)];
  }
}
