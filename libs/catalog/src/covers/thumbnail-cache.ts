import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';

const BLOCK_BYTES = 4096;

/** Files in one folder, bounded in total size; the least recently used go first. */
export class ThumbnailCache {
  /** Listed on the first write, so that neither a start nor a hit waits for it. */
  private listing?: Promise<void>;
  private readonly sizes: LRUCache<string, number>;

  constructor(
    private readonly folder: string,
    maxBytes: number,
  ) {
    this.sizes = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: (bytes) => Math.ceil((bytes + 1) / BLOCK_BYTES) * BLOCK_BYTES,
      noDisposeOnSet: true,
      dispose: (_, name) => void rm(join(folder, name), { force: true }).catch(() => undefined),
    });
  }

  async get(name: string): Promise<Buffer | null> {
    this.sizes.get(name);
    const bytes = await readFile(join(this.folder, name)).catch(() => null);
    // A power cut can leave an empty file.
    return bytes?.length ? bytes : null;
  }

  async set(name: string, bytes: Buffer): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const path = join(this.folder, name);
    await writeFile(`${path}.part`, bytes);
    await rename(`${path}.part`, path);
    await (this.listing ??= this.list());
    this.sizes.set(name, bytes.length);
  }

  private async list(): Promise<void> {
    const files = [];
    for (const name of await readdir(this.folder).catch(() => [])) {
      const stats = await stat(join(this.folder, name)).catch(() => null);
      if (stats) files.push({ name, size: stats.size, usedAt: Math.max(stats.atimeMs, stats.mtimeMs) });
    }
    for (const { name, size } of files.sort((a, b) => a.usedAt - b.usedAt)) this.sizes.set(name, size);
  }
}
