import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { messageOf } from '@anaquel/platform';
import pTimeout from 'p-timeout';
import { FileUnavailable } from './file-unavailable';
import type { FoundFile } from './resolve-library-file';

const CHUNK_BYTES = 256 * 1024;
/** A read from a hung mount cannot be cancelled, only left behind. */
const READ_TIMEOUT = { milliseconds: 30_000, message: 'The disk does not answer' };

/** A file's bytes through one buffer, hashed on the way. It throws if the file changes meanwhile. */
export class FileContent implements AsyncIterable<Uint8Array> {
  /** Set when all has been read. */
  sha256: string | null = null;
  /** Set when reading failed, for those who pass the bytes on and cannot tell whose fault a failure was. */
  fault: FileUnavailable | null = null;

  constructor(private readonly file: FoundFile) {}

  /** Reads to the end for the hash alone. */
  async digest(): Promise<string | null> {
    for (const chunks = this[Symbol.asyncIterator](); !(await chunks.next()).done;);
    return this.sha256;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array, void> {
    const { path, size, mtimeMs } = this.file;
    const opening = open(path);
    try {
      const handle = await pTimeout(opening, READ_TIMEOUT);
      const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
      const hash = createHash('sha256');
      for (let position = 0; position < size;) {
        const length = Math.min(buffer.length, size - position);
        const { bytesRead } = await pTimeout(handle.read(buffer, 0, length, position), READ_TIMEOUT);
        position += bytesRead;
        // Before the last bytes leave, since with them the receiver may take the file for whole.
        if (bytesRead === 0 || position === size) {
          const now = await pTimeout(handle.stat(), READ_TIMEOUT);
          if (position < size || now.size !== size || now.mtimeMs !== mtimeMs) {
            throw new Error('The file changed while it was being read');
          }
        }
        hash.update(buffer.subarray(0, bytesRead));
        yield buffer.subarray(0, bytesRead);
      }
      this.sha256 = hash.digest('hex');
    } catch (error) {
      throw (this.fault = new FileUnavailable('file-unreadable', messageOf(error)));
    } finally {
      opening.then((handle) => handle.close()).catch(() => undefined);
    }
  }
}
