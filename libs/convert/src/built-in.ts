import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { FileFault, OpenFile } from '@anaquel/formats';
import { BUILT_IN_SOURCES, type Conversion } from './conversions';
import { buildEpub } from './epub/build-epub';
import { copyEpub } from './epub/copy-epub';
import { type Epub, writeEpub } from './epub/epub-files';
import { toKepub } from './epub/kepub';
import { readFb2 } from './sources/fb2';
import { readMobi } from './sources/mobi/mobi';
import { readTxt } from './sources/txt';

const READERS = { fb2: readFb2, mobi: readMobi, txt: readTxt };

function toEpub(file: OpenFile, { from, metadata, cover }: Conversion): Epub {
  const kind = BUILT_IN_SOURCES.get(from) ?? 'epub';
  const picture = cover ? Buffer.from(cover) : undefined;
  return kind === 'epub'
    ? copyEpub(file, metadata, picture)
    : buildEpub(READERS[kind](file), metadata, picture);
}

/** Blocks while it parses. Rejects with a `FileFault` for whatever is the book's fault. */
export async function convertBuiltIn(conversion: Conversion): Promise<void> {
  const { source, to, target } = conversion;
  const file = new OpenFile(source);
  try {
    const epub = toEpub(file, conversion);
    if (to === 'kepub') await writeEpub(toKepub(epub), target);
    else
      await (epub.isUnchanged
        ? pipeline(createReadStream(source), createWriteStream(target))
        : writeEpub(epub.files, target));
  } catch (error) {
    // A read past the end of a record, or a packed font that does not unpack.
    const isBadData = /^(?:ERR_OUT_OF_RANGE|ERR_BUFFER_|Z_)/.test(
      (error as NodeJS.ErrnoException).code ?? '',
    );
    throw isBadData ? new FileFault('damaged', 'The book is corrupt.') : error;
  } finally {
    file.close();
  }
}
