import { hash } from 'node:crypto';
import { join } from 'node:path';
import { CONVERTER_VERSION } from '@anaquel/convert';
import { MEGABYTE } from '@anaquel/formats';
import type { Jobs } from '@anaquel/jobs';
import { messageOf } from '@anaquel/platform';
import { isCutOff } from './cut-off';
import { DerivedFiles } from './derived-files';
import { FileCache } from './file-cache';
import type { FileRef, Library } from './file-ref';
import { FileUnavailable } from './file-unavailable';
import { UnresponsiveLibrary } from './library-lane';
import { type FoundFile, laneOf, resolveLibraryFile, statLibraryFile } from './resolve-library-file';

const MAX_CACHE_BYTES = 1024 * MEGABYTE;
const MAX_COVER_BYTES = 8 * MEGABYTE;

export interface OpenedFile extends FoundFile {
  /** Differs whenever the bytes may, even if the catalogue has not noticed. */
  stamp: string;
}

interface Located {
  root: string;
  source: OpenedFile;
  coverPath: string | null;
  stamp: string;
}

function digest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 32);
}

function changesOf({ size, mtimeMs, ctimeMs }: FoundFile & { ctimeMs: number }): number[] {
  return [size, mtimeMs, ctimeMs];
}

/** The one way from a `FileRef` to whole bytes on this machine's disk. It rejects with `FileUnavailable`. */
export class FileOpener {
  private readonly derived: DerivedFiles;

  constructor(cacheFolder: string, jobs: Jobs) {
    this.derived = new DerivedFiles(new FileCache(cacheFolder, MAX_CACHE_BYTES), jobs);
  }

  /** The `stamp` that `open` would give. Nothing is read or made. */
  async stamp(ref: FileRef, libraries: Library[]): Promise<string> {
    return (await this.locate(ref, libraries, statLibraryFile)).stamp;
  }

  async open(ref: FileRef, libraries: Library[]): Promise<OpenedFile> {
    const located = await this.locate(ref, libraries);
    const { stamp, coverPath } = located;
    if (!ref.conversion) return { ...(await this.openSource(ref, located)), stamp };
    const { to, metadata } = ref.conversion;
    const converted = await this.derived.convert(stamp, async () => {
      const { path } = await this.openSource(ref, located);
      return { source: path, from: ref.source.format, to, metadata, coverPath };
    });
    return { ...converted, stamp };
  }

  private async openSource(
    { source: { entry, unpacked, size } }: FileRef,
    { root, source }: Located,
  ): Promise<FoundFile> {
    const isPacked = entry !== undefined || unpacked;
    const file = isPacked
      ? await this.derived.unpack({ name: source.stamp, path: source.path, entry })
      : source;
    const isCut = await laneOf(root)
      .run(() => isCutOff(file, size))
      .catch((error: unknown) => {
        const reason = error instanceof UnresponsiveLibrary ? 'library-offline' : 'file-unreadable';
        throw new FileUnavailable(reason, `${source.path}: ${messageOf(error)}`);
      });
    if (isCut)
      throw new FileUnavailable('file-unreadable', `${source.path}: ${file.size ? 'cut off' : 'empty'}`);
    return file;
  }

  private async locate(
    { libraryId, folder, source, conversion }: FileRef,
    libraries: Library[],
    find: typeof statLibraryFile = resolveLibraryFile,
  ): Promise<Located> {
    const library = libraries.find(({ id }) => id === libraryId);
    if (library?.state !== 'online') throw new FileUnavailable('library-offline', 'The library is offline');
    const [{ root }, roots] = [library, libraries.map(({ root }) => root)];
    const file = await find({ root, folder, ...source }, roots);
    if (!file.found) {
      const reason = file.reason === 'unresponsive' ? 'library-offline' : 'file-unreadable';
      throw new FileUnavailable(reason, `${join(root, folder, source.name)}: ${file.reason}`);
    }
    // A folder's own times say nothing of the files deep in it.
    const stamp = digest(
      libraryId,
      folder,
      source.name,
      source.entry,
      changesOf(file),
      source.unpacked && source.version,
    );
    const located = { root, source: { ...file, stamp }, coverPath: null, stamp };
    if (!conversion) return located;

    const picture = conversion.cover ? await find({ root, folder, name: conversion.cover }, roots) : null;
    const cover = picture?.found && picture.size <= MAX_COVER_BYTES ? picture : null;
    return {
      ...located,
      coverPath: cover?.path ?? null,
      stamp: digest(stamp, conversion, cover && changesOf(cover), CONVERTER_VERSION),
    };
  }
}
