import { posix } from 'node:path';
import {
  decodeXml,
  encryptedEntries,
  entryAt,
  FileFault,
  type OpenFile,
  packagePathOf,
  tooLarge,
  ZipArchive,
} from '@anaquel/formats';
import { MAX_ENTRY_BYTES, MAX_EPUB_BYTES } from '../limits';
import type { Element } from '../markup/tree';
import { type ConvertedMetadata, recognize } from '../publication';
import { type Epub, type EpubFiles, XHTML } from './epub-files';
import { PackageDocument } from './package-document';

/** A copy of an EPUB that carries the catalogue's title, authors, series and cover. */
export function copyEpub(file: OpenFile, book: ConvertedMetadata, cover?: Buffer): Epub {
  const zip = new ZipArchive(file);
  if ([...encryptedEntries(zip).values()].includes(null))
    throw new FileFault('encrypted', 'The book is protected by DRM.');
  let unpacked = 0;
  const read = (entry: string): Buffer => {
    const bytes = zip.read(entry, MAX_ENTRY_BYTES);
    if ((unpacked += bytes.length) > MAX_EPUB_BYTES) throw tooLarge('The unpacked book', MAX_EPUB_BYTES);
    return bytes;
  };
  // Zip writers refuse a name that could lead out of a folder.
  const entries = zip
    .names(/[^/]$/)
    .filter((name) => name !== 'mimetype' && !/^\/|^\w:|(?:^|\/)\.\.\//.test(name));
  const files: EpubFiles = new Map(entries.map((entry) => [entry, () => read(entry)]));
  const path = packagePathOf(zip);
  const opf = new PackageDocument(decodeXml(read(path)));
  const entryOf = (item?: Element): string | undefined => entryAt(zip, path, item?.attributes['href']);
  const pages = opf.items.flatMap((item) => (item.attributes['media-type'] === XHTML && entryOf(item)) || []);
  const oldCover = entryOf(opf.cover);
  const picture = cover && !(oldCover && read(oldCover).equals(cover)) && recognize(cover);
  if (!picture && opf.states(book)) return { files, pages, isUnchanged: true };

  opf.describe(book);
  files.set(path, () => opf.toXml());
  // In the old one's place, a cover also shows on the cover page.
  if (picture && oldCover && opf.cover?.attributes['media-type'] === picture.mediaType) {
    files.set(oldCover, () => picture.bytes);
  } else if (picture) {
    const name = `anaquel-cover.${picture.extension}`;
    opf.addCover(name, picture.mediaType);
    files.set(posix.join(posix.dirname(path), name), () => picture.bytes);
  }
  return { files, pages };
}
