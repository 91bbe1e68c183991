import { type Archive, comicPages, decodeXml, FileFault, MEGABYTE, parseXml, textOf } from '@anaquel/formats';
import { MAX_PART_BYTES, typeOf, type UnpackedBook, urlPathOf } from './unpacked-book';

export function unpackComic(archive: Archive): UnpackedBook {
  const pages = comicPages(archive);
  if (pages.length === 0) throw new FileFault('damaged', 'The archive holds no pictures.');
  return {
    outline() {
      const [info] = archive.names(/(?:^|\/)ComicInfo\.xml$/i);
      const manga = info && textOf(parseXml(decodeXml(archive.read(info, MEGABYTE))), 'manga');
      return {
        layout: 'pictures',
        rightToLeft: manga === 'YesAndRightToLeft',
        sections: pages.map((name) => ({ path: urlPathOf(name), size: 1 })),
        chapters: [],
      };
    },
    part: (name) =>
      pages.includes(name) ? { type: typeOf(name), bytes: archive.read(name, MAX_PART_BYTES) } : null,
  };
}
