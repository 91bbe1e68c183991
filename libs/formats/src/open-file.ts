import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { decodeBuffer } from 'encoding-sniffer';
import { FileFault, tooLarge } from './file-fault';

/** Blocking reads of parts of a file: ten times cheaper than libuv's pool, and never for the main thread. */
export class OpenFile {
  readonly size: number;
  private readonly descriptor: number;

  constructor(path: string) {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    this.descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      this.size = fstatSync(this.descriptor).size;
      if (this.size === 0) throw new FileFault('empty', 'The file is empty.');
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Fewer bytes where the file ends sooner. */
  read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - position)));
    return bytes.subarray(0, this.readInto(bytes, position));
  }

  readInto(bytes: Buffer, position: number): number {
    let filled = 0;
    while (filled < bytes.length) {
      const count = readSync(this.descriptor, bytes, filled, bytes.length - filled, position + filled);
      if (count === 0) break;
      filled += count;
    }
    return filled;
  }

  readAll(limit: number): Buffer {
    if (this.size > limit) throw tooLarge('The file', limit);
    return this.read(0, this.size);
  }

  readEnd(length: number): Buffer {
    return this.read(Math.max(0, this.size - length), length);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Follows a byte-order mark or the XML declaration. */
export function decodeXml(bytes: Buffer): string {
  return decodeBuffer(bytes, { defaultEncoding: 'utf-8', maxBytes: 200 });
}
