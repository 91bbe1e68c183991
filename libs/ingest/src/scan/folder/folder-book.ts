import { closeSync, openSync, readSync } from 'node:fs';
import { looseName, splitBookName } from '@anaquel/formats';
import { digest, DIGEST_LENGTH } from '../../ids';
import type { Found } from '../inventory';

/** The end of a zip holds every entry's checksum, and that of a PDF its offsets. */
const FINGERPRINT_BYTES = 4096;

export interface FolderFile {
  name: string;
  format: string;
  size: number;
  modifiedAt: number;
  /** Stands for the content of an archive's entry, or of an EPUB that is a folder. */
  checksum?: string;
  unpacked?: true;
}

/** A book as a walk sees it, before its metadata is read. */
export interface FolderBook {
  /** Within the library, with `/` separators. */
  folder: string;
  key: string;
  /** A zip in the folder. The book's files, sidecar, cover and neighbours are then entries of it. */
  archive?: string;
  files: FolderFile[];
  sidecar?: string;
  cover?: string;
  /** In the inbox: it has been edited. */
  hasEdits?: true;
  /** Sidecars beside it that are not its own. Their tags bar it, since it may be a copy of their book. */
  neighbours?: string[];
  outsider?: boolean;
  /** The same, beside its archive or its format's subfolder, by their paths in the library. */
  outerNeighbours?: string[];
  /** If its formats are in several folders: the books that they are, should their titles differ. */
  parts?: FolderBook[];
  /** Its place, then a digest of its files' names, sizes and times. */
  version: string;
  /** Those of its files that had only just been written, each with its size and time, and when that was seen. */
  fresh?: { at: number; files: [path: string, state: string][] };
}

export function bookOf({ entry }: Found): FolderBook {
  return JSON.parse(entry) as FolderBook;
}

export function pathIn(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function splitPath(path: string): [folder: string, name: string] {
  const cut = path.lastIndexOf('/');
  return [path.slice(0, Math.max(cut, 0)), path.slice(cut + 1)];
}

/** The path by which the scan report names one of a book's files. */
export function reportedPath({ folder, archive }: FolderBook, name: string): string {
  return pathIn(folder, pathIn(archive ?? '', name));
}

export function placeOf(folder: string, key: string): string {
  return digest(`${folder.normalize('NFC')}/${key}`);
}

export function placeOfFile(path: string): string {
  const [folder, name] = splitPath(path);
  return placeOf(folder, looseName(splitBookName(name)?.stem ?? ''));
}

export function placeInVersion(version: string): string {
  return version.slice(0, DIGEST_LENGTH);
}

/** Recognises a file after a move. Inode numbers cannot: they are reused, and shares make them up. */
export function fingerprint(path: string, { size, checksum }: FolderFile): string {
  if (checksum) return `${size}:${checksum}`;
  const length = Math.min(size, FINGERPRINT_BYTES);
  const ends = Buffer.alloc(length * 2);
  const file = openSync(path, 'r');
  try {
    readSync(file, ends, 0, length, 0);
    readSync(file, ends, length, length, size - length);
  } finally {
    closeSync(file);
  }
  return `${size}:${digest(ends)}`;
}
