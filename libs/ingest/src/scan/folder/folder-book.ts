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
}

/** A book as a walk sees it, before any of its files is opened. */
export interface FolderBook {
  /** Within the library, with `/` separators. */
  folder: string;
  key: string;
  files: FolderFile[];
  sidecar?: string;
  cover?: string;
  /** Its place, then a digest of its files' names, sizes and times. */
  version: string;
  /** When the walk saw it, if it had only just been written. */
  freshAt?: number;
}

export function bookOf({ entry }: Found): FolderBook {
  return JSON.parse(entry) as FolderBook;
}

export function pathIn(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function placeOf(folder: string, key: string): string {
  return digest(`${folder.normalize('NFC')}/${key}`);
}

export function placeOfFile(path: string): string {
  const cut = path.lastIndexOf('/');
  const stem = splitBookName(path.slice(cut + 1))?.stem ?? '';
  return placeOf(path.slice(0, Math.max(cut, 0)), looseName(stem));
}

export function placeInVersion(version: string): string {
  return version.slice(0, DIGEST_LENGTH);
}

/** Recognises a file after a move. Inode numbers cannot: they are reused, and shares make them up. */
export function fingerprint(path: string, size: number): string {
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
