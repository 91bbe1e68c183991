import { open } from 'node:fs/promises';
import type { FoundFile } from './resolve-library-file';

/** A zip's last record has 22 bytes, and then a comment of up to 65,535. */
const END_BYTES = 65_557;

/** By how a file begins: what a whole one has near its end. */
const ENDINGS: [start: RegExp, end: RegExp][] = [
  [/^%PDF/, /%%EOF\W*$/],
  [/<FictionBook/, /<\/FictionBook>/],
  [/^{\\rtf/, /}\W*$/],
];

/** The size that a file's own header promises, at the least. */
function statedSize(head: Buffer): number {
  const text = head.toString('latin1', 0, 68);
  if (text.startsWith('AT&TFORM')) return 12 + head.readUInt32BE(8);
  if (text.startsWith('7z\xbc\xaf')) return 32 + Number(head.readBigUInt64LE(12) + head.readBigUInt64LE(20));
  if (!text.endsWith('BOOKMOBI')) return 0;
  const lastRecord = Math.min(head.readUInt16BE(76), Math.floor((END_BYTES - 78) / 8)) - 1;
  return head.readUInt32BE(78 + 8 * lastRecord) + 1;
}

function endsEarly(head: Buffer, tail: Buffer, size: number): boolean {
  const [start, end] = [head.toString('latin1', 0, 1024), tail.toString('latin1').slice(-1024)];
  if (ENDINGS.some(([begins, ends]) => begins.test(start) && !ends.test(end))) return true;
  try {
    return statedSize(head) > size;
  } catch {
    // Even the header is cut.
    return true;
  }
}

/**
 * Whether a file is empty or only partly copied. No zip opens without its end. Other formats are often a little
 * irregular and still open, so they are judged only when they are also smaller than the catalogue says.
 */
export async function isCutOff({ path, size }: FoundFile, cataloguedSize: number): Promise<boolean> {
  if (size === 0) return true;
  const file = await open(path);
  try {
    const read = async (position: number, length: number): Promise<Buffer> => {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
      return buffer.subarray(0, bytesRead);
    };
    const head = await read(0, size < cataloguedSize ? END_BYTES : 4);
    const isZip = 'PK\x03\x04'.startsWith(head.toString('latin1', 0, 4));
    if (!isZip && size >= cataloguedSize) return false;
    const tail = await read(Math.max(0, size - END_BYTES), END_BYTES);
    if (!isZip) return endsEarly(head, tail, size);
    const lastRecord = tail.lastIndexOf('PK\x05\x06', undefined, 'latin1');
    return lastRecord < 0 || lastRecord + 22 > tail.length;
  } finally {
    await file.close();
  }
}
