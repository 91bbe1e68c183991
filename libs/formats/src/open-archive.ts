import type { ArchiveReaderEntry } from 'libarchive-wasm/dist/ArchiveReaderEntry';
import { FileFault, MEGABYTE, tooLarge } from './file-fault';
import type { OpenFile } from './open-file';
import { isRar, rarParts } from './rar-parts';
import { matchingEntries, MAX_ENTRIES, ZipArchive } from './zip-archive';

/** libarchive takes its input whole, in memory. */
const MAX_LOADED_BYTES = 100 * MEGABYTE;

export type Archive = Pick<ZipArchive, 'comment' | 'names' | 'read'>;

/** Gives an archive that holds some of the entries. Without `withData`, it may end after their headers. */
export type ArchivePart = (withData: boolean, limit: number) => Buffer;

/** RAR and 7z, through libarchive. */
async function openWithLibarchive(parts: ArchivePart[]): Promise<Archive> {
  const { ArchiveReader, libarchiveWasm } = await import('libarchive-wasm');
  // An instance for each archive, since WebAssembly's memory never shrinks.
  const libarchive = await libarchiveWasm();

  function findIn<T>(
    bytes: Buffer,
    take: (name: string, entry: ArchiveReaderEntry) => T | undefined,
  ): T | undefined {
    try {
      const reader = new ArchiveReader(
        libarchive,
        new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length),
      );
      try {
        for (let entry = reader.nextEntry(); entry; entry = reader.nextEntry()) {
          const taken = take(entry.getPathname().replaceAll('\\', '/'), entry);
          if (taken !== undefined) return taken;
        }
        return undefined;
      } finally {
        reader.free();
      }
    } catch (error) {
      if (error instanceof FileFault) throw error;
      throw new FileFault('bad-metadata', `The archive cannot be unpacked (${(error as Error).message}).`);
    }
  }

  const places = new Map<string, { part: ArchivePart; index: number }>();
  const timesSeen = new Map<string, number>();
  for (const part of parts) {
    let index = 0;
    findIn(part(false, MAX_LOADED_BYTES), (name) => {
      // This build of libarchive turns what is not ASCII into `*`, so a count keeps such names apart.
      const count = (timesSeen.get(name) ?? 0) + 1;
      timesSeen.set(name, count);
      places.set(name.replace(/\*+/, `$&${count}`), { part, index: index++ });
      return index > MAX_ENTRIES ? true : undefined;
    });
  }
  if (places.size === 0)
    throw new FileFault('bad-metadata', 'The archive is empty, cut off or locked by a password.');
  return {
    comment: '',
    names: (pattern) => matchingEntries(places.keys(), pattern),
    read(wanted, limit) {
      const place = places.get(wanted);
      let index = 0;
      const bytes =
        place &&
        findIn(place.part(true, MAX_LOADED_BYTES), (name, entry) => {
          if (index++ !== place.index) return undefined;
          if (entry.isEncrypted())
            throw new FileFault('encrypted', 'The archive is protected by a password.');
          if (entry.getSize() > limit) throw tooLarge(name, limit);
          return Buffer.from(entry.readData()?.buffer ?? new ArrayBuffer(0));
        });
      if (!bytes) throw new FileFault('bad-metadata', `The archive has no ${wanted}.`);
      return bytes;
    },
  };
}

/** A zip, RAR or 7z archive, whatever its extension says: comics are often renamed. */
export async function openArchive(file: OpenFile): Promise<Archive> {
  const whole: ArchivePart = (_, limit) => file.readAll(limit);
  if (isRar(file)) return openWithLibarchive(rarParts(file) ?? [whole]);
  if (file.read(0, 4).toString('latin1') === '7z\xbc\xaf') return openWithLibarchive([whole]);
  return new ZipArchive(file);
}
