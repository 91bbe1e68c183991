import type { BookFile, BookRecord, CoverSource } from '@anaquel/catalog';
import { inThisZone } from '../inventory';
import { hasTag } from '../tag-changes';
import type { Bars } from './bars';
import type { FolderBook, FolderFile } from './folder-book';
import type { FolderReading } from './folder-reader';

function bookFile(
  { archive }: FolderBook,
  { name, format, size, modifiedAt, checksum, unpacked }: FolderFile,
): BookFile {
  const file = { name, format, size, version: `${size}-${checksum ?? modifiedAt}`, unpacked };
  return archive ? { ...file, name: archive, entry: name } : file;
}

function coverOf({ archive, cover: image }: FolderBook, reading: FolderReading): CoverSource | null {
  const cover: CoverSource | null = image ? { kind: 'image', file: image } : reading.cover;
  return cover && archive ? { ...cover, file: archive, inside: cover.file } : cover;
}

export function folderRecord(
  book: FolderBook,
  reading: FolderReading,
  { tags }: Bars,
  own: Pick<BookRecord, 'id' | 'libraryId' | 'addedAt' | 'keys'>,
): BookRecord {
  const { metadata } = reading;
  const shown = new Set(metadata.tags);
  const bars = [...new Set(tags.filter((tag) => !shown.has(tag) && !hasTag(metadata.tags, tag)))];
  return Object.assign(metadata, own, {
    folder: book.folder,
    files: reading.files.map((file) => bookFile(book, file)),
    cover: coverOf(book, reading),
    version: reading.dependsOnTimeZone ? inThisZone(book.version) : book.version,
    bars: bars.length > 0 ? bars : undefined,
    // Calibre's folders only repeat the author and the title.
    keywords: reading.uuid || reading.folders.length === 0 ? undefined : reading.folders,
  });
}
