import { gzipSync } from 'node:zlib';
import type { Outline, PartQuery } from '@anaquel/contracts';
import { FileFault, openArchive, OpenFile, type ProblemCause, ZipArchive } from '@anaquel/formats';
import { answerRequests } from '@anaquel/platform';
import { LRUCache } from 'lru-cache';
import type { Part, UnpackedBook } from './unpacked-book';
import { unpackComic } from './unpacked-comic';
import { UnpackedEpub } from './unpacked-epub';

export interface PartsRequest {
  path: string;
  stamp: string;
  format: string;
  /** Without it, the answer is the outline. */
  part?: PartQuery & { name: string; mayGzip: boolean };
}

export interface PartsAnswer {
  outline?: Outline;
  part?: Part;
  fault?: { cause: ProblemCause; message: string };
}

const books = new LRUCache<string, { file: OpenFile; book: UnpackedBook }>({
  max: 4,
  dispose: ({ file }) => file.close(),
});

async function bookOf({ path, stamp, format }: PartsRequest): Promise<UnpackedBook> {
  const known = books.get(stamp);
  if (known) return known.book;
  const file = new OpenFile(path);
  try {
    const book =
      format === 'epub' ? new UnpackedEpub(new ZipArchive(file)) : unpackComic(await openArchive(file));
    books.set(stamp, { file, book });
    return book;
  } catch (error) {
    file.close();
    throw error;
  }
}

answerRequests<PartsRequest, PartsAnswer>(async (request) => {
  try {
    const book = await bookOf(request);
    if (!request.part) return { outline: book.outline() };
    const part = book.part(request.part.name, request.part);
    if (!part) return {};
    const gzips = request.part.mayGzip && /xml|css|octet/.test(part.type);
    return { part: gzips ? { ...part, bytes: gzipSync(part.bytes), isGzipped: true } : part };
  } catch (error) {
    if (error instanceof FileFault) return { fault: { cause: error.cause, message: error.message } };
    throw error;
  }
});
