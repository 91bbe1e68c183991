import { FileFault, type OpenFile, PalmDatabase, tooLarge } from '@anaquel/formats';
import { MAX_SOURCE_BYTES } from '../../limits';
import type { Publication } from '../../publication';
import { readKf8 } from './kf8';
import { MobiBook } from './mobi-book';
import { readMobi6 } from './mobi6';

const EXTH = { fixedLayout: 122, language: 524, direction: 527 };

export function readMobi(file: OpenFile): Publication {
  if (file.size > MAX_SOURCE_BYTES) throw tooLarge('The file', MAX_SOURCE_BYTES);
  if (PalmDatabase.isOtherKindleFormat(file)) {
    throw new FileFault(
      'encrypted',
      "The book is in Amazon's Topaz or KFX format, which only a Kindle opens.",
    );
  }
  const book = new MobiBook(new PalmDatabase(file));
  const text = book.text();
  if (text.toString('latin1', 0, 4) === '%MOP') {
    throw new FileFault('bad-metadata', 'The book is a Print Replica, which holds pages and no text.');
  }
  const { header, resources } = book;
  return {
    ...(header.field('version') === 8 ? readKf8(book, text) : readMobi6(book, text)),
    resources,
    cover: book.cover(),
    language: header.exthTexts(EXTH.language)[0],
    rightToLeft: header.exthTexts(EXTH.direction)[0] === 'rtl',
    fixedLayout: header.exthTexts(EXTH.fixedLayout)[0] === 'true',
  };
}
