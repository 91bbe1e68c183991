import { createHash } from 'node:crypto';

const KEPT_BYTES = 1_000_000;

export interface Upload {
  name: string;
  size: number;
  sha256: string;
  bytes?: Buffer;
}

/** Hashes a file as it passes, and keeps only a small one. */
export async function receiveFile(name: string, chunks: AsyncIterable<Buffer>): Promise<Upload> {
  const hash = createHash('sha256');
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    size += chunk.length;
    if (size <= KEPT_BYTES) kept.push(chunk);
  }
  return {
    name,
    size,
    sha256: hash.digest('hex'),
    ...(size <= KEPT_BYTES && { bytes: Buffer.concat(kept) }),
  };
}
