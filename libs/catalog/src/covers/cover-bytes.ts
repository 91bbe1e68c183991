import {
  decodeXml,
  fictionBookBytes,
  FileFault,
  MEGABYTE,
  OpenFile,
  tooLarge,
  ZipArchive,
} from '@anaquel/formats';
import type { CoverSource } from '../book-record';

const MAX_IMAGE_BYTES = 32 * MEGABYTE;
const MAX_FB2_BYTES = 64 * MEGABYTE;

function fb2Binary(file: OpenFile, id: string): Buffer {
  for (const [, attributes = '', base64 = ''] of decodeXml(fictionBookBytes(file, MAX_FB2_BYTES)).matchAll(
    /<(?:\w+:)?binary\b([^<>]*)>([^<]*)/gi,
  )) {
    if (/\bid\s*=\s*(["'])(.*?)\1/i.exec(attributes)?.[2]?.trim() === id) {
      return Buffer.from(base64.replace(/&#\w+;/g, ''), 'base64');
    }
  }
  throw new FileFault('bad-metadata', 'The book does not hold the cover that it names.');
}

/** Blocks while it reads. */
export function coverBytes(path: string, cover: CoverSource): Buffer {
  const file = new OpenFile(path);
  try {
    switch (cover.kind) {
      case 'image':
        return file.readAll(MAX_IMAGE_BYTES);
      case 'zip-entry':
        return new ZipArchive(file).read(cover.entry, MAX_IMAGE_BYTES);
      case 'byte-range':
        if (cover.length > MAX_IMAGE_BYTES) throw tooLarge('The cover', MAX_IMAGE_BYTES);
        return file.read(cover.start, cover.length);
      case 'fb2-binary':
        return fb2Binary(file, cover.id);
    }
  } finally {
    file.close();
  }
}
