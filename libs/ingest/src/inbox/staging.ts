import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DataFolder, Refusal } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

const STAGING = 'inbox-staging';
/** Left free for the databases. */
const SPARE_BYTES = 100_000_000;

export interface IncomingFile {
  bytes: AsyncIterable<Uint8Array>;
  /** What the sender says, or 0. */
  size: number;
  maxBytes: number;
}

/** Where a file is until it is whole and checked. */
@Injectable()
export class Staging {
  private isClean: Promise<void> | undefined;

  constructor(private readonly folder: DataFolder) {}

  /** Whatever `work` leaves in the folder is deleted. */
  async withFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const staging = this.folder.path(STAGING);
    // Whatever is there at first was cut off by a crash.
    await (this.isClean ??= rm(staging, { recursive: true, force: true }));
    await mkdir(staging, { recursive: true });
    const staged = await mkdtemp(join(staging, 'book-'));
    try {
      return await work(staged);
    } finally {
      await rm(staged, { recursive: true, force: true });
    }
  }

  async save(file: IncomingFile, path: string): Promise<{ size: number; sha256: string }> {
    const checkSize = (size: number): void => {
      if (size > file.maxBytes)
        throw new Refusal('impossible', 'too-large', `The limit is ${file.maxBytes} bytes.`);
    };
    checkSize(file.size);
    if (this.folder.freeBytes() < file.size + SPARE_BYTES)
      throw new Refusal('unavailable', 'no-room', "The server's disk is too full for this file.");
    const hash = createHash('sha256');
    let size = 0;
    const measured = async function* (): AsyncIterable<Uint8Array> {
      for await (const chunk of file.bytes) {
        checkSize((size += chunk.length));
        hash.update(chunk);
        yield chunk;
      }
    };
    await pipeline(measured, createWriteStream(path, { flush: true }));
    return { size, sha256: hash.digest('hex') };
  }
}
