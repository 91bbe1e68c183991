import { createHash, hash } from 'node:crypto';
import { open } from 'node:fs/promises';
import type { Book } from '@anaquel/catalog';
import { mailNames, urlFileNameOf } from '@anaquel/delivery';
import { fileNameOf, IN_TELEGRAM } from '@anaquel/files';

const SAMPLE_BYTES = 1024;
const SAMPLE_OFFSETS = [0, ...Array.from({ length: 11 }, (_, step) => 1024 * 4 ** step)];

/** KOReader's usual name for a document: `util.partialMD5`. */
export async function contentDigest(path: string): Promise<string> {
  const file = await open(path);
  try {
    const md5 = createHash('md5');
    const sample = Buffer.alloc(SAMPLE_BYTES);
    for (const offset of SAMPLE_OFFSETS) {
      const { bytesRead } = await file.read(sample, 0, SAMPLE_BYTES, offset);
      if (bytesRead === 0) break;
      md5.update(sample.subarray(0, bytesRead));
    }
    return md5.digest('hex');
  } finally {
    await file.close();
  }
}

/** Telegram turns symbols into spaces, and may turn a long name's spaces into underscores. */
function namesInChat(book: Book, format: string): string[] {
  const name = fileNameOf(book, format, IN_TELEGRAM)
    .replace(/\p{M}/gu, '')
    .replace(/[&`']|[^ -~\p{L}\p{N}]/gu, ' ')
    .replace(/^[ .]+|[ .]+(?=\.\w+$)/g, '');
  return [name, name.replaceAll(' ', '_')];
}

/** Unless told to use the server's, KOReader makes its own from the feed. Its versions differ in how. */
function namesFromFeed(book: Book, format: string): string[] {
  const extension = fileNameOf(book, format).split('.').at(-1);
  const authors = book.authors.map(({ name }) => name);
  const bylines = [authors.join(', ') || 'Unknown Author', ...authors.slice(-1)];
  return bylines.flatMap((byline) =>
    [/\//g, /[\\/:*?"<>|]/g, /[\\/:*?"<>|,]/g].map(
      (forbidden) => `${`${byline} - ${book.title}`.replace(forbidden, '_')}.${extension}`,
    ),
  );
}

/** KOReader's other name for a document is its file name's MD5, so this is one for each name that a file can arrive under. */
export async function nameDigests(book: Book, format: string, byMail: boolean): Promise<string[]> {
  const mailed = byMail
    ? await Promise.all(['@kindle.com', '@pbsync.com'].map((address) => mailNames(book, format, address)))
    : [];
  const names = new Set([
    fileNameOf(book, format),
    urlFileNameOf(book, format),
    ...namesInChat(book, format),
    ...namesFromFeed(book, format),
    ...mailed.map(({ attachment }) => attachment),
  ]);
  return [...names].map((name) => hash('md5', name));
}
