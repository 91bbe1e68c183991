import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { messageOf } from '@anaquel/platform';

const CHUNK_BYTES = 256 * 1024;
const READ_TIMEOUT_MS = 30_000;

export interface FoundFile {
  path: string;
  size: number;
  mtimeMs: number;
}

/** A read from a hung mount cannot be cancelled, only left behind. */
function inTime<Result>(read: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The disk does not answer')), READ_TIMEOUT_MS);
    void read.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** One pass over a file through one buffer, hashing as it goes. It throws if the file changes meanwhile. */
export class FileReading implements AsyncIterable<Uint8Array> {
  /** Set when the pass is complete. */
  sha256: string | null = null;
  /** Set when the pass failed because of the file. */
  fault: string | null = null;

  constructor(private readonly file: FoundFile) {}

  /** Reads to the end for the hash alone. */
  async digest(signal: AbortSignal): Promise<string | null> {
    const chunks = this[Symbol.asyncIterator]();
    while (!signal.aborted && !(await chunks.next()).done);
    await chunks.return();
    return this.sha256;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array, void> {
    const { path, size, mtimeMs } = this.file;
    const opening = open(path);
    try {
      const handle = await inTime(opening);
      const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
      const hash = createHash('sha256');
      let position = 0;
      while (position < size) {
        const length = Math.min(buffer.length, size - position);
        const { bytesRead } = await inTime(handle.read(buffer, 0, length, position));
        if (bytesRead === 0) break;
        position += bytesRead;
        hash.update(buffer.subarray(0, bytesRead));
        yield buffer.subarray(0, bytesRead);
      }
      const after = await inTime(handle.stat());
      if (position < size || after.size !== size || after.mtimeMs !== mtimeMs) {
        throw new Error('The file changed while it was being read');
      }
      this.sha256 = hash.digest('hex');
    } catch (error) {
      this.fault = messageOf(error);
      throw error;
    } finally {
      opening.then((handle) => handle.close()).catch(() => undefined);
    }
  }
}
