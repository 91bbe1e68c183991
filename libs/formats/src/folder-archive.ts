import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { OpenFile } from './open-file';
import { findEntry, matchingEntries, type ZipArchive } from './zip-archive';

export type EpubEntries = Pick<ZipArchive, 'names' | 'find' | 'read'>;

/** A `recursive` listing would follow links. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory())
      return filesUnder(join(folder, entry.name)).map((name) => `${entry.name}/${name}`);
    return entry.isFile() ? [entry.name] : [];
  });
}

/** An archive that is kept unpacked, as Apple Books keeps an EPUB. */
export function openFolderArchive(folder: string): EpubEntries {
  const names = new Set(filesUnder(folder).sort());
  return {
    names: (pattern) => matchingEntries(names, pattern),
    find: (name) => findEntry(names, name),
    read: (name, limit) => new OpenFile(join(folder, name)).use((file) => file.readAll(limit)),
  };
}
