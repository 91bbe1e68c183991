import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { decodeBuffer } from 'encoding-sniffer';
import { FileFault, tooLarge } from './file-fault';

/** What an `OpenFile` reads from. */
export interface ByteSource {
  size: number;
  /** Returns how many bytes it gave. */
  readInto(bytes: Buffer, position: number): number;
  close?(): void;
}

function onDisk(path: string): ByteSource {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return {
      size: fstatSync(descriptor).size,
      readInto: (bytes, position) => readSync(descriptor, bytes, 0, bytes.length, position),
      close: () => closeSync(descriptor),
    };
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

/** Blocking reads of parts of a file: ten times cheaper than libuv's pool, and never for the main thread. */
export class OpenFile {
  readonly size: number;
  private readonly source: ByteSource;

  constructor(pathOrSource: string | ByteSource) {
    this.source = typeof pathOrSource === 'string' ? onDisk(pathOrSource) : pathOrSource;
    this.size = this.source.size;
    if (this.size > 0) return;
    this.close();
    throw new FileFault('empty', 'The file is empty.');
  }

  /** Closes the file after `work`, which must not be asynchronous. */
  use<Result>(work: (file: OpenFile) => Result): Result {
    try {
      return work(this);
    } finally {
      this.close();
    }
  }

  /** Fewer bytes where the file ends sooner. */
  read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - position)));
    return bytes.subarray(0, this.readInto(bytes, position));
  }

  readInto(bytes: Buffer, position: number): number {
    let filled = 0;
    while (filled < bytes.length && position + filled < this.size) {
      const count = this.source.readInto(bytes.subarray(filled, this.size - position), position + filled);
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
    this.source.close?.();
  }
}

/** Follows a byte-order mark or the XML declaration. */
export function decodeXml(bytes: Buffer): string {
  return decodeBuffer(bytes, { defaultEncoding: 'utf-8', maxBytes: 200 });
}
