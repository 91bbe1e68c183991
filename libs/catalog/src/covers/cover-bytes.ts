import {
  decodeXml,
  fictionBookBytes,
  FileFault,
  MEGABYTE,
  openArchive,
  OpenFile,
  tooLarge,
  ZipArchive,
} from '@anaquel/formats';
import type { CoverSource } from '../book-record';
import { firstPageOf } from './pdf-page';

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
export async function coverBytes(path: string, cover: CoverSource): Promise<Buffer> {
  const outer = new OpenFile(path);
  try {
    const file = cover.inside ? new ZipArchive(outer).open(cover.inside) : outer;
    switch (cover.kind) {
      case 'image':
        return file.readAll(MAX_IMAGE_BYTES);
      case 'zip-entry':
        return (await openArchive(file)).read(cover.entry, MAX_IMAGE_BYTES);
      case 'byte-range':
        if (cover.length > MAX_IMAGE_BYTES) throw tooLarge('The cover', MAX_IMAGE_BYTES);
        return file.read(cover.start, cover.length);
      case 'fb2-binary':
        return fb2Binary(file, cover.id);
      case 'pdf-page':
        return await firstPageOf(file);
    }
  } finally {
    outer.close();
  }
}
